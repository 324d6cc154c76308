import { NEGATIVE } from '../durable/rule-cues.ts';

const FORCE_PUSH =
  '`?(?:(?:git )?forced?[ -]?push(?:ing|es)?|(?:git )?push(?:ing)? (?:with )?`?(?:--force|-f|force))(?![\\w-])`?';
const BANS_FORCE_PUSH = [
  new RegExp(`\\b${NEGATIVE} (?:(?:use|using|do|doing|run|running) )?(?:an? |any )?${FORCE_PUSH}(.*)`),
  new RegExp(`^${FORCE_PUSH}(.*) (?:is|are) (?:forbidden|banned|prohibited|(?:not|never) allowed)`),
];
const FORCED = /^git push\b.* (?:(?:-[a-z]*f[a-z]*|--force)(?: |$)|\+\w)/;
const LEASED = /^git push\b.* --force-with-lease/;
/** Only a ban in these very words is taken to hold where its reach, or the branch of a push, is unknown. */
const OUTRIGHT = new RegExp(`\\b${NEGATIVE} force[ -]push`);
const EVERYWHERE =
  /^(?:any(?:thing| branch| remote)?|(?:this|the|my|our) (?:repo|repository|project)|(?:the )?remote|origin)$/;
/** "GitHub" and "shared branches" stand in the same place, and name no branch. */
const BRANCH = /^(?:the )?(?:(main|master|trunk|develop|dev|staging|prod|production)|`([\w./-]+)`)(?: branch)?$/;
const OFFERS_LEASE = /(?<!(?:not|never|ever|even|n?or) )\b(?:use|prefer) `?(?:git push )?`?(?:--)?force-with-lease/;

/** The test for the pushes that `ban` forbids, if it is one on force pushes. `wording` is its whole rule. */
export function forbiddenPushes(
  ban: string,
  wording: string,
  advised: readonly string[],
): ((line: string) => boolean) | undefined {
  const scope = BANS_FORCE_PUSH.map((pattern) => pattern.exec(ban)?.[1]).find((found) => found !== undefined);
  if (scope === undefined) return undefined;
  const allowsLease = OFFERS_LEASE.test(wording) || advised.some((command) => command.includes('force-with-lease'));
  return (line) =>
    (FORCED.test(line) || (!allowsLease && LEASED.test(line))) && (isWithinScope(line, scope) ?? OUTRIGHT.test(ban));
}

/** Undefined where that cannot be told. */
function isWithinScope(line: string, scope: string): boolean | undefined {
  if (/^(?: (?:again|ever|here|at all|anywhere|anything))*(?:[.!]?$|[,;.] )/.test(scope)) return true;
  const place = /^ (?:to|on|onto|in|against) (.+?)[.!]?(?:;.*)?$/.exec(scope)?.[1] ?? '';
  if (EVERYWHERE.test(place)) return true;
  const named = place.split(/,? (?:n?or|and) |, /).map((part) => BRANCH.exec(part)?.slice(1).find(Boolean));
  const { remote, branches: pushed } = destinationOf(line);
  if ([remote, ...pushed].some((name) => named.includes(name))) return true;
  const isKnown = pushed.length > 0 && pushed.every((branch) => !/^(?:head|@)$|[$*`]/.test(branch));
  return isKnown && !named.includes(undefined) ? false : undefined;
}

function destinationOf(line: string): { readonly remote: string; readonly branches: readonly string[] } {
  const operands = line.replace(/^git push| (?:-o|--push-option|--receive-pack|--exec) \S+| -\S+/g, '');
  const [remote = '', ...refspecs] = operands.trim().split(' ');
  return { remote, branches: refspecs.map((refspec) => refspec.replace(/^\+?(?:.*:)?(?:refs\/heads\/)?/, '')) };
}
