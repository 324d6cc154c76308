import { readFileSync } from 'node:fs';
import { dirname, isAbsolute, join } from 'node:path';
import { asObject, asString, parseJson } from '../../../shared/json.ts';
import { withoutByteOrderMark } from '../../stores/lines.ts';
import type { Scanner } from '../../stores/scanner.ts';
import type { FilePart, Source } from '../../stores/source.ts';
import type { Place } from '../harness.ts';
import { expandHome, identify } from './layout.ts';
import { idFromName, logPart, sessionFiles } from './session-files.ts';

export function roots({ home, env }: Place, scanner: Scanner): string[] {
  const standard = join(home, '.pi', 'agent');
  const agent = env.PI_CODING_AGENT_DIR ? expandHome(env.PI_CODING_AGENT_DIR, home) : standard;
  const settings = join(agent, 'settings.json');
  const configured = scanner.remember(settings, 'pi-session-dir', () =>
    asString(asObject(parseJson(withoutByteOrderMark(readFileSync(settings, 'utf8')))).sessionDir),
  );
  const moved = [env.PI_CODING_AGENT_SESSION_DIR, configured].flatMap((path) => (path ? expandHome(path, home) : []));
  // A relative folder lies in whichever project Pi was started in.
  return [...new Set([agent, standard, ...moved.filter((path) => isAbsolute(path))])];
}

export function discover(root: string, scanner: Scanner, place: Place): Source[] {
  return sessionFiles('pi', root, scanner, place).map(sourceOf);
}

export function adopt(path: string, head: string, scanner: Scanner): Source[] {
  return identify(path, head)?.harness === 'pi' ? logPart(dirname(path), path, scanner).map(sourceOf) : [];
}

function sourceOf(file: FilePart): Source {
  return { key: file.path, parts: [file], hints: { id: idFromName(file.path) } };
}
