/** A backup tool for the command line, in Rust. */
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
  run,
  say,
  think,
} from '../story.ts';
import { cargoPass, red } from '../test-output.ts';

export const stash: Project = {
  name: 'stash',
  stories: [
    {
      title: 'Hash chunks in parallel',
      harness: 'claude-code',
      branch: 'perf/parallel-hash',
      when: { daysAgo: 2, hour: 19.2 },
      steps: [
        ask(
          'A backup uses one core out of twelve. Hash in parallel. Never use unsafe code. Do not change the pack file format.',
        ),
        read(
          'src/backup.rs',
          'for chunk in chunker {',
          '    index.insert(blake3::hash(&chunk), pack.append(&chunk)?);',
          '}',
        ),
        edit('src/backup.rs', 'for chunk in chunker {', 'chunker.par_bridge().try_for_each(|chunk| {'),
        fail(
          'cargo test',
          `${red('error[E0596]')}: cannot borrow \`pack\` as mutable, as it is a captured variable in a \`Fn\` closure`,
        ),
        think('Only the hashing is slow. Appending can stay on one thread, which also keeps the chunks in order.'),
        run('git checkout -- src/backup.rs'),
        compact(
          'Goal: hash chunks in parallel in src/backup.rs. Never use unsafe code. Do not change the pack file format. Sharing the pack writer between threads failed to compile and was reverted.',
        ),
        edit(
          'src/backup.rs',
          'for chunk in chunker {\n    index.insert(blake3::hash(&chunk), pack.append(&chunk)?);',
          'for (hash, chunk) in chunker.parallel_map(|chunk| (blake3::hash(&chunk), chunk)) {\n    index.insert(hash, pack.append(&chunk)?);',
        ),
        run('cargo test', cargoPass(64)),
        run('hyperfine "target/release/stash backup fixtures/photos"', 'Time (mean ± σ):   3.104 s ± 0.041 s'),
        say(
          'The photo set takes **3.1 s**, down from 19 s. One thread still writes, so the packs come out byte for byte the same.',
        ),
      ],
    },
    {
      title: 'Restore loses symlinks',
      harness: 'codex',
      branch: 'fix/symlinks',
      when: { daysAgo: 5, hour: 18.4 },
      steps: [
        ask('After a restore, my symlinks are copies of their targets.'),
        run('rg -n "metadata\\(" src', 'src/walk.rs:52:    let meta = fs::metadata(&path)?;'),
        edit('src/walk.rs', 'let meta = fs::metadata(&path)?;', 'let meta = fs::symlink_metadata(&path)?;'),
        run('cargo test', cargoPass(63)),
        say(
          'The fault was in the backup: `fs::metadata` follows links. Snapshots that you have already made still hold the copies.',
        ),
      ],
    },
    {
      title: 'Add a prune command',
      harness: 'claude-code',
      branch: 'feat/prune',
      when: { daysAgo: 12, hour: 17.7 },
      steps: [
        ask(
          'Add `stash prune --keep-daily 7 --keep-monthly 12`. It must never delete a chunk that a kept snapshot uses.',
        ),
        plan(0, 'Choose the snapshots to keep', 'Sweep unused chunks', 'Add --dry-run'),
        delegate(
          'Check whether a backup can run at the same time as another command.',
          read(
            'src/lock.rs',
            'pub fn shared(repo: &Repo) -> Result<Guard>',
            'pub fn exclusive(repo: &Repo) -> Result<Guard>',
          ),
          say('Yes: backups take the shared lock. Pruning has to take the exclusive one.'),
        ),
        create(
          'src/prune.rs',
          'pub fn prune(repo: &Repo, policy: Policy) -> Result<Freed> {',
          '    let _guard = lock::exclusive(repo)?;',
          '    let kept = policy.select(repo.snapshots()?);',
          '    repo.sweep(&chunks_of(&kept)?)',
          '}',
        ),
        run('cargo test', cargoPass(61)),
        plan(2, 'Choose the snapshots to keep', 'Sweep unused chunks', 'Add --dry-run'),
        say(
          'Pruning works, under the exclusive lock:',
          code('console', '$ stash prune --keep-daily 7 --keep-monthly 12', 'kept 19 snapshots, freed 41.2 GB'),
          'Next step: add `--dry-run`.',
        ),
      ],
    },
    {
      title: 'Name the file in I/O errors',
      harness: 'pi',
      branch: 'fix/error-context',
      when: { daysAgo: 17, hour: 20 },
      steps: [
        ask('"Permission denied (os error 13)" does not say which file.'),
        edit('src/walk.rs', 'use std::fs;', 'use fs_err as fs;'),
        run('cargo add fs-err && cargo test', cargoPass(55)),
        say('Errors now read: failed to open file `/etc/shadow`: Permission denied.'),
      ],
    },
    {
      title: 'Progress bar breaks piped output',
      harness: 'copilot-cli',
      branch: 'fix/progress-tty',
      when: { daysAgo: 22, hour: 18.9 },
      steps: [
        ask('`stash backup --json | jq` chokes on the progress bar.'),
        edit('src/progress.rs', 'ProgressDrawTarget::stdout()', 'ProgressDrawTarget::stderr()'),
        run('cargo run -q -- backup --json fixtures/small | jq .files', '128'),
        say('The bar now goes to standard error, so standard output is only the JSON.'),
      ],
    },
    {
      title: 'Choose a chunk size',
      harness: 'codex',
      branch: 'main',
      when: { daysAgo: 27, hour: 16.2 },
      steps: [
        ask('Measure a few average chunk sizes on the fixtures and recommend one. Do not change any code.'),
        run(
          'cargo bench --bench chunking',
          '256 KiB   saved 61%   index 96 MB',
          '1 MiB     saved 58%   index 24 MB',
          '4 MiB     saved 47%   index 6 MB',
        ),
        say(
          '| Size | Saved | Index |\n| --- | --- | --- |\n| 256 KiB | 61% | 96 MB |\n| **1 MiB** | 58% | 24 MB |\n| 4 MiB | 47% | 6 MB |',
          'I recommend 1 MiB: it gives up three points of savings for an index a quarter of the size.',
        ),
      ],
    },
    {
      title: 'Build release binaries for ARM',
      harness: 'claude-code',
      branch: 'ci/arm-builds',
      when: { daysAgo: 33, hour: 19.5 },
      steps: [
        ask('I want to run this on my NAS, which is aarch64.'),
        edit(
          '.github/workflows/release.yml',
          'target: [x86_64-unknown-linux-musl]',
          'target: [x86_64-unknown-linux-musl, aarch64-unknown-linux-musl]',
        ),
        run('cross test --target aarch64-unknown-linux-musl', cargoPass(52)),
        say('The next tag will publish a static ARM binary too. The tests pass under emulation.'),
      ],
    },
    {
      title: 'Generate shell completions',
      harness: 'cursor',
      branch: 'feat/completions',
      when: { daysAgo: 40, hour: 18.1 },
      steps: [
        ask('Add completions for bash, zsh and fish.'),
        edit(
          'src/main.rs',
          'match cli.command {',
          'match cli.command {\n    Command::Completions { shell } => generate(shell, &mut Cli::command(), "stash", &mut stdout()),',
        ),
        run('cargo test', cargoPass(50)),
        say(
          'They come from the argument definitions, so they stay current:',
          code('sh', 'stash completions zsh > ~/.zfunc/_stash'),
        ),
      ],
    },
  ],
};
