// Stands in for systemctl, launchctl and schtasks, by the name that it is given. It reads the definition that
// Carryover wrote, and really starts and stops the process that it describes.
import { spawn } from 'node:child_process';
import { appendFileSync, existsSync, openSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

const [folder, name, ...words] = process.argv.slice(2);
const { HOME } = process.env;
const [pidFile, loadedFile] = [join(folder, 'pid'), join(folder, 'loaded')];
appendFileSync(join(folder, 'calls'), `${words.join(' ')}\n`);

function fail(message) {
  console.error(message);
  process.exit(1);
}
if (existsSync(join(folder, 'broken'))) fail('Failed to connect to bus: No medium found');

function runningPid() {
  try {
    const pid = Number(readFileSync(pidFile, 'utf8'));
    return process.kill(pid, 0) && pid;
  } catch {
    return 0;
  }
}

function start({ command: [program, ...args], env }) {
  if (runningPid()) return;
  const log = openSync(join(folder, 'log'), 'a');
  const child = spawn(program, args, { env: { HOME, ...env }, cwd: '/', detached: true, stdio: ['ignore', log, log] });
  writeFileSync(pidFile, String(child.pid));
  child.unref();
}

async function stop() {
  if (runningPid()) process.kill(runningPid());
  while (runningPid()) await sleep(50);
}

const load = (service) => writeFileSync(loadedFile, JSON.stringify(service));
const loaded = () => (existsSync(loadedFile) ? JSON.parse(readFileSync(loadedFile, 'utf8')) : fail('No such service'));
const unload = () => loaded() && rmSync(loadedFile);
const all = (text, pattern) => [...text.matchAll(pattern)].map(([, found]) => found);
const fromXml = (text) => text.replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code));

function readUnit() {
  const text = readFileSync(join(HOME, '.config/systemd/user/carryover.service'), 'utf8').replaceAll('%%', '%');
  const quoted = (line) => all(line, /("(?:\\.|[^"])*")/g).map((word) => JSON.parse(word));
  const command = quoted(/^ExecStart=.*/m.exec(text)[0]).map((word) =>
    word.replace(/\$(\$|\w*)/g, (_, after) => (after === '$' ? '$' : '')),
  );
  const variables = all(text, /^Environment=(.*)/gm).flatMap(quoted);
  return { command, env: Object.fromEntries(variables.map((variable) => variable.split(/=(.*)/))) };
}

function readPropertyList(path) {
  const [, command, variables] = /<array>(.*)<\/array>.*?<dict>(.*?)<\/dict>/s.exec(readFileSync(path, 'utf8'));
  const strings = (text) => all(text, /<string>([^<]*)</g).map(fromXml);
  const env = all(variables, /<key>([^<]*)</g).map((key, at) => [key, strings(variables)[at]]);
  return { command: strings(command), env: Object.fromEntries(env) };
}

function readTask(path) {
  const script = fromXml(/<Arguments>(.*)<\/Arguments>/.exec(readFileSync(path, 'utf16le'))[1]);
  const [, variables, line] = /do \{ ((?:'[^']*'|[^'&])*)& (.*?)(?: \| Write-Output)?; if /.exec(script);
  const bare = (word) => word.replace(/^'|'$/g, '').replaceAll("''", "'");
  const env = [...variables.matchAll(/\$env:(\w+)=('(?:''|[^'])*'|[^;]*);/g)].map(([, key, value]) => [
    key,
    bare(value),
  ]);
  return { command: all(line, /('(?:''|[^'])*'|\S+)/g).map(bare), env: Object.fromEntries(env) };
}

const VERBS = {
  systemctl: {
    'daemon-reload': () => load(readUnit()),
    enable: () => start(loaded()),
    stop,
    disable: unload,
    show: () => console.log(runningPid()),
  },
  launchctl: {
    bootstrap: () => {
      if (existsSync(loadedFile)) fail('Bootstrap failed: 5: Input/output error');
      load(readPropertyList(words[2]));
      start(loaded());
    },
    bootout: () => stop().then(unload),
    print: () =>
      loaded() && console.log(runningPid() ? `\tstate = running\n\tpid = ${runningPid()}` : '\tstate = not running'),
  },
  schtasks: {
    '/Create': () => load(readTask(words[4])),
    '/Run': () => start(loaded()),
    // As on Windows, what the task's own process started lives on.
    '/End': loaded,
    '/Query': loaded,
    '/Delete': unload,
  },
};
await VERBS[name][words.find((word) => word !== '--user')]();
