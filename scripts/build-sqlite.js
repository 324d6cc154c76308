// Node 20 needs better-sqlite3 12, whose install script `allowScripts` blocks along with that of version 13.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

function fail(output = '') {
  console.error(`${output}\nSQLite did not compile. Install Python and a C++ compiler, or use Node 22 or later.`);
  process.exit(1);
}

/** An npm that ignores `allowScripts` compiles it itself, and drops the package if that fails. */
function driverFolder() {
  try {
    return dirname(createRequire(import.meta.url).resolve('better-sqlite3-node20/package.json'));
  } catch {
    return fail();
  }
}

if (Number(process.versions.napi) < 10) {
  const folder = driverFolder();
  if (!existsSync(join(folder, 'build/Release/better_sqlite3.node'))) {
    console.log('Setting up SQLite for Node 20. Compiling it takes a minute or two; Node 22 and later skip this.');
    const options = { cwd: folder, shell: true, encoding: 'utf8', env: { ...process.env, JOBS: 'max' } };
    const { status, stdout, stderr } = spawnSync('npm run install', options);
    if (status !== 0) fail(`${stdout}${stderr}`);
  }
}
