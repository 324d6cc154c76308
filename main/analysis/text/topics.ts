import { conceptOf } from './terms.ts';

/**
 * The matters that rules and plans about software tend to be about, a line each. Two words of one line are not the
 * same, but a summary that rewrites a sentence in its own words usually stays on its line.
 */
const TOPICS = `
  talk speak reply answer explain say tone wording sentence prose paragraph text chatter preamble recap jargon verbose terse brief simple language apologize lecture commentary beginner technical filler bullet step instruction numbered
  ask approve review permission confirm notify warn tell consult eyes peer wait first prior oversight escalate decision decide pick guess clarify
  myself personally mine owner own ownership handle perform responsible responsibility job operator human manually team maintain belong
  change untouched intact preserve retain rename overwrite rewrite frozen stable fixed immutable readonly identical same match equal exact break compatible contract authoritative
  scope unrelated extra cleanup refactor minimal focused unrequested side strictly diff
  dependency library package module plugin sdk framework vendor proprietary external third party upstream stdlib standard install builtin
  commit push branch merge rebase squash git history pr main master trunk force amend
  test spec suite coverage assertion mock stub fake fixture tdd unit integration regression green skip
  lint linter format formatter style indent tab space whitespace prettier eslint warning
  type typed annotation hint strict cast typing signature
  name naming identifier prefix suffix case camel snake convention notation variable
  comment docstring doc readme changelog guide manual note
  secret key token credential password vault env sensitive leak
  privacy private personal pii confidential anonymous redact mask analytics telemetry tracking collect gdpr
  production live real actual customer recipient user staging sandbox preview copy dummy
  deploy release ship launch publish rollout cutover
  schedule weekday weekend morning night monday friday hour noon daily
  network offline online internet cloud remote local device external outside leave upload
  cost pay paid price bill budget free expensive cheap spend money subscription charge
  money amount cent currency decimal float integer minor unit monetary
  time timezone utc timestamp date clock
  speed fast slow latency performance benchmark profile timing measure throughput fps optimize
  size small slim minimal light lean big weight footprint bundle tiny
  memory allocate allocation heap static stack ram buffer
  error exception throw catch panic unwrap crash failure raise swallow
  log print trace debug console output verbose
  database sql query table schema column migration index row orm
  read readonly select mutate write modify destructive delete
  parallel thread concurrent serial sequential core async worker cpu
  retry rerun repeat idempotent redo reprocess again backfill replay
  revert rollback undo reversible downgrade restore backup
  version upgrade downgrade pin newer older latest legacy compatible support target minimum
  deprecate obsolete outdated stale old refresh update rewrite modernize
  api endpoint route interface signature contract public client consumer caller
  ui screen page view dialog modal popup button layout design visual look appearance web interface
  style css theme colour font token palette class
  accessibility aria label contrast keyboard reader wcag alt
  translate locale language english string text rtl
  mobile phone tablet ios android device responsive
  image picture screenshot icon illustration art artwork graphic figure plot thumbnail
  alert page pager notify monitor alarm wake oncall dashboard metric
  email mail message sms send notification
  container docker image pod cluster
  ci pipeline build workflow job
  hardware board device robot motor flash firmware physical simulator simulation emulator
  auth login session permission role access account privilege root admin
  encrypt hash security secure tls certificate signature sign
  generate generated regenerate codegen manually edit
  config setting flag option parameter constant hardcode value default
  position location line column offset
  cache invalidate expire ttl
  limit throttle rate quota threshold
  compress gzip zip archive
  paginate pagination paging cursor offset
  original source input raw overwrite copy output destination
  enable disable off restore reactivate
`;

const TOPICS_BY_CONCEPT = new Map<string, number[]>();
for (const [topic, line] of TOPICS.trim().split('\n').entries()) {
  for (const concept of line.trim().split(' ').map(conceptOf)) {
    TOPICS_BY_CONCEPT.set(concept, [...(TOPICS_BY_CONCEPT.get(concept) ?? []), topic]);
  }
}

export function topicsOf(term: string): readonly number[] {
  return TOPICS_BY_CONCEPT.get(term) ?? [];
}
