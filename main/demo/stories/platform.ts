/** The infrastructure under the other projects. */
import { ask, code, compact, create, edit, fail, type Project, read, run, say, think } from '../story.ts';
import { green, red, yellow } from '../test-output.ts';

export const platform: Project = {
  name: 'platform',
  stories: [
    {
      title: 'Upgrade Postgres to 17',
      harness: 'claude-code',
      branch: 'db/postgres-17',
      when: { daysAgo: 3, hour: 14.9 },
      steps: [
        ask(
          'Prepare the move from Postgres 15 to 17. Never run `terraform apply`. The maintenance window is Sunday 02:00 UTC.',
        ),
        edit(
          'modules/database/main.tf',
          'engine_version = "15.8"',
          'engine_version              = "17.2"\nallow_major_version_upgrade = true',
        ),
        fail('terraform plan', `${red('Error:')} parameter group family postgres15 does not match engine version 17.2`),
        compact(
          'Preparing Postgres 17 in modules/database/main.tf. Never run `terraform apply`. The maintenance window is Sunday 02:00 UTC. The plan fails on the parameter group family.',
        ),
        edit('modules/database/main.tf', 'family = "postgres15"', 'family = "postgres17"'),
        run(
          'terraform plan',
          `${yellow('~')} aws_db_instance.main will be updated in-place`,
          'Plan: 1 to add, 1 to change, 1 to destroy.',
        ),
        say('The plan upgrades the instance in place and replaces only its parameter group. I have not applied it.'),
      ],
    },
    {
      title: 'Alert on queue age, not queue length',
      harness: 'codex',
      branch: 'alerts/queue-age',
      when: { daysAgo: 7, hour: 10.2 },
      steps: [
        ask('QueueTooLong paged me three times this week and nothing was wrong.'),
        think(
          'A long queue that drains quickly is healthy. What customers feel is how long the oldest job has waited.',
        ),
        edit(
          'alerts/relay.yml',
          'expr: relay_queue_length > 10000',
          'expr: relay_oldest_due_job_seconds > 300\nfor: 5m',
        ),
        run('promtool test rules alerts/tests.yml', green('SUCCESS')),
        say('It now pages when a due job has waited five minutes, for five minutes running.'),
      ],
    },
    {
      title: 'Find what doubled the storage bill',
      harness: 'claude-code',
      branch: 'main',
      when: { daysAgo: 11, hour: 9.1 },
      steps: [
        ask('Object storage cost twice as much last month. Find out why, but do not delete anything.'),
        run(
          './scripts/bucket-sizes.sh',
          'bucket            current   old versions',
          'backups            1.9 TB         2.2 TB',
          'uploads            310 GB           4 GB',
        ),
        say(
          'The backups bucket keeps every overwritten version for ever. A lifecycle rule would end that:',
          code('hcl', 'noncurrent_version_expiration {', '  noncurrent_days = 30', '}'),
        ),
      ],
    },
    {
      title: 'Cache Docker layers in CI',
      harness: 'opencode',
      branch: 'ci/layer-cache',
      when: { daysAgo: 14, hour: 15.5 },
      steps: [
        ask('Every CI build installs all dependencies again.'),
        read('images/node/Dockerfile', 'FROM node:24-slim', 'COPY . .', 'RUN npm ci'),
        edit('images/node/Dockerfile', 'COPY . .\nRUN npm ci', 'COPY package*.json ./\nRUN npm ci\nCOPY . .'),
        say(
          'The sources were copied before the install, so any change threw that layer away. Now only a new lockfile does.',
        ),
      ],
    },
    {
      title: 'Test that backups can be restored',
      harness: 'codex',
      branch: 'db/restore-drill',
      when: { daysAgo: 18, hour: 11.4 },
      steps: [
        ask('We have never restored a backup. Write a weekly drill. Always restore into a scratch database.'),
        create(
          'scripts/restore-drill.sh',
          '#!/bin/sh',
          'set -eu',
          'createdb drill',
          "trap 'dropdb drill' EXIT",
          'pg_restore --exit-on-error --dbname drill "$1"',
        ),
        fail(
          './scripts/restore-drill.sh latest.dump',
          `pg_restore: ${red('error:')} role "relay_readonly" does not exist`,
        ),
        say(
          'The first drill found a real gap: the dump holds no roles, so it cannot be restored on a new server.',
          'Next step: add `pg_dumpall --roles-only` to the nightly job.',
        ),
      ],
    },
    {
      title: 'Renew certificates through DNS',
      harness: 'gemini-cli',
      branch: 'tls/dns-challenge',
      when: { daysAgo: 24, hour: 13.6 },
      steps: [
        ask('The internal hosts cannot renew their certificates now that port 80 is closed.'),
        edit('cluster/issuer.yaml', '- http01:\n    ingress: {}', '- dns01:\n    route53:\n      region: eu-north-1'),
        run('kubeconform -summary -ignore-missing-schemas cluster/', 'Summary: 23 resources found, 0 invalid'),
        say('The issuer now proves ownership with a DNS record, which needs no open port.'),
      ],
    },
    {
      title: 'Write the on-call runbook',
      harness: 'claude-code',
      branch: 'docs/runbook',
      when: { daysAgo: 30, hour: 10.6 },
      steps: [
        ask('Draft a runbook with one section for each alert. Keep each section under ten lines.'),
        run(
          'rg -o "alert: \\w+" alerts',
          'alerts/relay.yml:alert: QueueTooLong',
          'alerts/db.yml:alert: DiskAlmostFull',
        ),
        create(
          'docs/runbook.md',
          '# Runbook',
          '',
          '## QueueTooLong',
          'Check that the workers are up, then look for one slow endpoint.',
          '',
          '## DiskAlmostFull',
          'Look for a stale replication slot before adding space.',
        ),
        say('`docs/runbook.md` covers both alerts. It does not say whom to escalate to, as the repo does not tell.'),
      ],
    },
    {
      title: 'Pin the Terraform providers',
      harness: 'cline',
      branch: 'chore/pin-providers',
      when: { daysAgo: 36, hour: 16.9 },
      steps: [
        ask('A plan on my laptop differs from the one on CI.'),
        edit('.gitignore', '.terraform*', '.terraform/'),
        run(
          'terraform providers lock -platform=linux_amd64 -platform=darwin_arm64',
          `${green('Success!')} Terraform has updated the lock file.`,
        ),
        say(
          '`.gitignore` hid the lock file, so each machine chose its own provider versions. Commit `.terraform.lock.hcl` and they will agree.',
        ),
      ],
    },
  ],
};
