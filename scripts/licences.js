// The window's libraries ship only inside its bundle, and their licences ask to go along. Vite's own list of them leaves
// out what workers use.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const PACKAGE_FOLDER = /^[^\0]*\/node_modules\/(?:@[^/]+\/)?[^/]+/;

function noticeOf(folder) {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const files = readdirSync(folder).filter((file) => /^(licen[cs]e|notice)/i.test(file));
  const texts = files.map((file) => readFileSync(join(folder, file), 'utf8').trim());
  return [`## ${name} ${version} (${license})`, ...texts].join('\n\n');
}

/** `gather` goes into every build, and `write` into the one that ends last. */
export function licencePlugins(fileName) {
  const folders = new Set();
  const gather = {
    name: 'gather-licences',
    renderChunk(_code, { moduleIds }) {
      for (const id of moduleIds)
        for (const folder of id.replaceAll('\\', '/').match(PACKAGE_FOLDER) ?? []) folders.add(folder);
    },
  };
  const write = {
    name: 'write-licences',
    generateBundle() {
      this.emitFile({ type: 'asset', fileName, source: `${[...folders].map(noticeOf).sort().join('\n\n')}\n` });
    },
  };
  return { gather, write };
}
