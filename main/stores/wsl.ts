import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { Scanner } from './scanner.ts';

/** `wsl.exe` answers in UTF-16 unless `WSL_UTF8` is set. Docker's own distributions hold no homes. */
export function distributionsIn(listing: Buffer): string[] {
  const names = listing.toString(listing.includes(0) ? 'utf16le' : 'utf8').split('\n');
  return names
    .map((name) => name.trim())
    .filter((name) => /^[\w.-]+$/.test(name) && !name.startsWith('docker-desktop'));
}

/** The homes in the WSL distributions that are running. A look into a stopped one would start it. */
export async function wslHomes(platform: string): Promise<string[]> {
  if (platform !== 'win32') return [];
  const options = { encoding: 'buffer', timeout: 3000, windowsHide: true } as const;
  const listing = await promisify(execFile)('wsl.exe', ['--list', '--running', '--quiet'], options).catch(
    () => undefined,
  );
  return distributionsIn(listing?.stdout ?? Buffer.alloc(0)).flatMap((name) => {
    const homes = `\\\\wsl.localhost\\${name}\\home`;
    return new Scanner().list(homes).folders.map((user) => `${homes}\\${user}`);
  });
}
