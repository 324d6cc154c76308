/** A service that delivers webhooks, in TypeScript. */
import {
  ask,
  code,
  compact,
  create,
  delegate,
  edit,
  fail,
  type Project,
  plan,
  read,
  rewind,
  run,
  say,
  think,
} from '../story.ts';
import { vitestFail, vitestPass } from '../test-output.ts';
import { showcase } from './showcase.ts';

export const relay: Project = {
  name: 'relay',
  stories: [
    showcase,
    {
      title: 'Rotate signing secrets without downtime',
      harness: 'codex',
      branch: 'feat/secret-rotation',
      when: { daysAgo: 1, hour: 14.3 },
      steps: [
        ask(
          'Customers want to rotate their signing secret without missing events. Never log a secret, not even in tests.',
        ),
        think('During a rotation the receiver may hold either secret, so both signatures have to travel together.'),
        plan(0, 'Sign with both secrets during the overlap', 'Expire the old secret after 24 hours'),
        edit(
          'src/signing/sign.ts',
          '  return hmac(endpoint.secret, body);',
          "  return activeSecrets(endpoint).map((secret) => hmac(secret, body)).join(' ');",
        ),
        run('npm test -- signing', vitestPass('test/signing/sign.test.ts', 11)),
        say(
          'We decided to send both signatures in one header rather than add a second header, since the SDKs already split on spaces.',
        ),
        ask('Now make the old secret expire.'),
        plan(1, 'Sign with both secrets during the overlap', 'Expire the old secret after 24 hours'),
        compact(
          'Secret rotation: src/signing/sign.ts now signs with every active secret. Still to do: expire the old secret after 24 hours.',
        ),
        create(
          'src/signing/expire.ts',
          'export const expireSecrets = () =>',
          "  sql`DELETE FROM secrets WHERE replaced_at < now() - interval '24 hours'`;",
        ),
        run('npm test -- signing', vitestPass('test/signing/sign.test.ts', 13)),
        plan(2, 'Sign with both secrets during the overlap', 'Expire the old secret after 24 hours'),
        say('The hourly job now removes a secret a day after it was replaced.'),
      ],
    },
    {
      title: 'Pause endpoints that keep failing',
      harness: 'claude-code',
      branch: 'worktree-endpoint-health',
      worktree: 'endpoint-health',
      when: { daysAgo: 3, hour: 10.1 },
      steps: [
        ask(
          'Pause an endpoint once it has failed for three days straight, and email its owner. Always send email through the outbox table.',
        ),
        delegate(
          'Find out how we send email today, and where the templates are.',
          run('rg -l outbox src', 'src/mail/outbox.ts', 'src/billing/receipts.ts'),
          say('`outbox.add(template, account)` in `src/mail/outbox.ts`. Templates are in `mail/`.'),
        ),
        create(
          'migrations/0041_endpoint_health.sql',
          'ALTER TABLE endpoints',
          '  ADD COLUMN failing_since timestamptz,',
          '  ADD COLUMN paused_at timestamptz;',
        ),
        edit(
          'src/delivery/worker.ts',
          '    await retry(delivery);',
          '    if (await health.recordFailure(endpoint)) await pause(endpoint);\n    else await retry(delivery);',
        ),
        run('npm test -- delivery', vitestPass('test/delivery/worker.test.ts', 24)),
        say(
          'An endpoint is paused after 72 hours without a success. The pause and its email share one transaction, so the owner hears exactly once.',
        ),
      ],
    },
    {
      title: 'Why is the deliveries page slow?',
      harness: 'claude-code',
      branch: 'main',
      when: { daysAgo: 8, hour: 16.6 },
      steps: [
        ask('GET /deliveries takes 4 seconds for our largest account. Why?'),
        read(
          'src/admin/list.ts',
          'export const list = (account: string, page: number) =>',
          '  sql`SELECT * FROM deliveries WHERE account = $1 ORDER BY id DESC OFFSET $2 LIMIT 50`;',
        ),
        run(
          'psql relay_dev -f scripts/explain-list.sql',
          'Limit  (actual time=3912.4..3912.5 rows=50)',
          '  ->  Index Scan Backward on deliveries  (rows=1840050)',
        ),
        say(
          '`OFFSET` makes Postgres walk 1.8 million rows to return 50. A cursor starts where the last page ended:',
          code('sql', 'SELECT * FROM deliveries', 'WHERE account = $1 AND id < $2', 'ORDER BY id DESC LIMIT 50;'),
        ),
        ask('Just cache the pages in Redis.'),
        say('I can, but each new delivery shifts every page, so nearly every request would miss the cache.'),
        rewind,
        ask('Switch to the cursor, and keep ?page= working for old clients.'),
        edit('src/admin/list.ts', 'ORDER BY id DESC OFFSET $2 LIMIT 50', 'AND id < $2 ORDER BY id DESC LIMIT 50'),
        edit(
          'src/admin/routes.ts',
          'list(account, query.page)',
          'list(account, query.before ?? (await cursorOfPage(account, query.page)))',
        ),
        run('npm test -- admin', vitestPass('test/admin/list.test.ts', 9)),
        say('With `?before=` the deepest page takes 6 ms. `?page=` still works, at its old speed.'),
      ],
    },
    {
      title: 'Fix the flaky queue test',
      harness: 'copilot-cli',
      branch: 'fix/flaky-queue-test',
      when: { daysAgo: 13, hour: 9.4 },
      steps: [
        ask('queue.test.ts fails about one run in ten on CI.'),
        fail(
          'npm test -- queue --repeats 30',
          vitestFail(
            'test/queue.test.ts',
            'takes jobs in order',
            "AssertionError: expected [ 'b', 'a' ] to equal [ 'a', 'b' ]",
            7,
          ),
        ),
        edit('src/queue.ts', 'ORDER BY run_at', 'ORDER BY run_at, id'),
        run('npm test -- queue --repeats 30', vitestPass('test/queue.test.ts', 8)),
        say(
          'The test was right. Two jobs due in the same millisecond had no defined order, and the id now breaks the tie.',
        ),
      ],
    },
    {
      title: 'Add idempotency keys to the events API',
      harness: 'codex',
      branch: 'feat/idempotency',
      when: { daysAgo: 20, hour: 11.2 },
      steps: [
        ask('Publishers send the same event twice when their request times out. Support an Idempotency-Key header.'),
        create(
          'migrations/0039_idempotency.sql',
          'CREATE UNIQUE INDEX events_idempotency',
          '  ON events (account, idempotency_key);',
        ),
        edit(
          'src/api/events.ts',
          'INSERT INTO events VALUES ($1, $2, $3)',
          'INSERT INTO events VALUES ($1, $2, $3, $4)\n    ON CONFLICT (account, idempotency_key) DO NOTHING',
        ),
        run('npm test -- api', vitestPass('test/api/events.test.ts', 18)),
        say(
          'A repeated key returns the first event. The unique index decides, so two requests that race cannot both win.',
        ),
      ],
    },
    {
      title: 'Upgrade to Node 24',
      harness: 'opencode',
      branch: 'chore/node-24',
      when: { daysAgo: 29, hour: 15.8 },
      steps: [
        ask('Move us to Node 24 and drop whatever it makes unnecessary.'),
        edit('Dockerfile', 'FROM node:20-slim', 'FROM node:24-slim'),
        run('npm uninstall dotenv tsx', 'removed 7 packages in 1s'),
        run('npm test', vitestPass('test/', 118)),
        say('Node now reads `.env` and strips types itself, so `dotenv` and `tsx` are gone.'),
      ],
    },
    {
      title: 'Explain how a delivery flows through the system',
      harness: 'claude-code',
      branch: 'main',
      when: { daysAgo: 41, hour: 9.7 },
      steps: [
        ask('I am new to this repo. Walk me through what happens to one event.'),
        run('ls src', 'admin  api  delivery  mail  queue.ts  signing'),
        say(
          '1. `api/events.ts` stores the event, and one delivery for each subscribed endpoint.\n2. `queue.ts` hands due deliveries to workers with `FOR UPDATE SKIP LOCKED`.\n3. `signing/` signs the body and `delivery/worker.ts` posts it.\n4. Anything but a 2xx goes to `delivery/retry.ts`.',
        ),
      ],
    },
  ],
};
