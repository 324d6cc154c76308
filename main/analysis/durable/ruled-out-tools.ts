import { anyOf } from '../text/cues.ts';
import { withoutLeadIn } from '../text/wording.ts';

/** Names that mean a program even in prose. In "don't use sleep" or "use const, not let", the word is one of the code. */
const TOOL = anyOf(`
  npm, npx, pnpm, pnpx, yarn, bun, bunx, deno, pip, pip3, pipx, pipenv, poetry, uv, conda, cargo, composer, brew, apt, apt-get
  make, cmake, bazel, mvn, gradle, docker, docker-compose, podman, kubectl, helm, terraform, git, gh, jest, vitest, mocha
  pytest, tsc, ts-node, tsx, eslint, prettier, biome, sed, awk, rm, wget
`);
const TOOLS = new RegExp(`(?<![\\w-])${TOOL}(?![\\w-])`, 'g');
const COMMAND = new RegExp(`^${TOOL}(?: [\\w:.=/-]+)*$`);
/** In "don't use npm or yarn for the site", the ban is on some uses only. */
const NARROWS =
  / (?:for|in|on|to|at|with|inside|under|from|if|when|while|unless|until|without|except|before|after|(?:is|are) (?:fine|ok|okay|allowed)) /;
const STICK_TO = /\bstick (?:to|with) /;
const LIST = new RegExp(`\\b${TOOL}(?:, ${TOOL})+,? n?or ${TOOL}(?![\\w-]| (?:instead|only|please|is|are))`);
const EVERYWHERE =
  /(?:^| )(?:again|ever|here|at all|anywhere|any ?more|everywhere|for (?:every|any)thing|directly|instead(?! of)|please|always|only|from now on|(?:in|on|for) (?:this|the|my|our) (?:repo|repository|project|machine))(?![\w-])/g;
const SUBJECT = '(?:(?:we|you) )?(?:(?:must|should) )?';
const FORBIDS = new RegExp(`^${SUBJECT}(?:(?:do not|never|not) (?:use|run)|avoid(?: using)?|stop using|no) (.+)`);
const CHOOSES = new RegExp(`^${SUBJECT}(?:use|run|stick (?:to|with)) (.+)`);
const TURNS_DOWN = /^(?:not|never|instead of|rather than) (.+)/;
const PART =
  /[;:(),]|\.(?: |$)|!| [—–-] | (?:and |but )(?=not |never |do not |use )|(?<!\b(?:do|must|should)) (?=not |instead of |rather than )/;

export interface RuledOut {
  readonly banned: readonly string[];
  /** What the rule says to use in their place. */
  readonly substitutes: readonly string[];
}

/** The programs that "don't use npm" or "use pnpm, not npm" rules out in every use. For plain wording. */
export function toolsRuledOut(rule: string): RuledOut {
  const [banned, substitutes]: [string[], string[]] = [[], []];
  for (const part of partsOf(rule)) {
    const forbidden = (FORBIDS.exec(part) ?? (substitutes.length > 0 ? TURNS_DOWN.exec(part) : null))?.[1];
    const chosen = CHOOSES.exec(part)?.[1] ?? (COMMAND.test(part) ? part : undefined);
    const isReason = banned.length > 0 && part.split(' ').length > 2;
    // Any other words may say where or when the rule holds.
    if (NARROWS.test(` ${part.replace(STICK_TO, '')} `) || !(forbidden || chosen || isReason))
      return { banned: [], substitutes: [] };
    (forbidden ? banned : substitutes).push(...((forbidden ?? chosen)?.split(/ n?or /) ?? []));
  }
  // "Don't use git" is meant of what changes the repository, and not of `git status`.
  return { banned: banned.filter((command) => COMMAND.test(command) && command !== 'git'), substitutes };
}

export function toolsNamedIn(plain: string): string[] {
  return plain.match(TOOLS) ?? [];
}

function partsOf(rule: string): string[] {
  return withoutLeadIn(rule)
    .replaceAll('`', '')
    .replace(LIST, (list) => list.replace(/,? n?or |, /g, ' or '))
    .replace(EVERYWHERE, '')
    .split(PART)
    .map((part) => withoutLeadIn(part.trim()))
    .filter(Boolean);
}
