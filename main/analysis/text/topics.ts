import { conceptOf, type Terms } from './terms.ts';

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
  downtime outage online uptime available interrupt restart maintenance reachable disruption
  old older legacy existing previous backward compatible compatibility support break survive continue
  new additional extra introduce grow expand increase further
  original raw source data untouched readonly intact overwrite preserve copy pristine
  reproducible deterministic seed random identical exact repeatable hermetic pin consistent
  readable readability clear clarity clever simple understand maintainable legible obvious plain
  hint guide question solution teach learn explain student answer
  dry preview plan simulate trial check whatif noop rehearse rehearsal practise
  propose suggest recommend draft execute apply type perform
  fail loud abort halt stop silent ignore swallow suppress visible crash reject invalid
  safe safety unsafe danger risk fault failsafe hazard
  unwrap null nil optional force panic partial total
  lock mutex block blocking realtime allocate allocation garbage frame loop callback
  global singleton inject injection constructor parameter pass explicit
  root privilege unprivileged sudo admin elevated
  terminal console stdout stderr output diagnostic print
  shell bash sh posix script portable
  browser firefox chrome safari edge explorer web
  platform os linux windows macos mac apple arm portable cross ios android
  spell spelling british american uk english grammar wording
  caption subtitle transcript alt description
  customer client subscriber paying user visitor member tenant account recipient
  patient student pupil employee child identity name personal confidential phi pii health medical
  salary pay wage compensation payroll income
  payment billing charge invoice refund money card checkout purchase order transaction receipt
  tax vat price gross net total
  legal law licence compliance regulator audit contract policy terms gpl copyright
  person human staff operator manual escalate handover someone
  synthetic fake fabricate invented dummy mock sample real anonymous
  recurring monthly weekly periodic schedule cron nightly subscription regular automatic
  reminder chase nudge followup notify ping alert
  tell inform notify announce contact email message
  find identify locate list detect search discover investigate dig check audit scan review examine
  duplicate dedupe twice double unique repeated
  replay reprocess resend redeliver requeue
  tool utility script command cli helper
  doc describe guide readme explain writeup postmortem runbook wiki report
  spreadsheet excel csv sheet export xlsx download
  video audio media recording encode transcode stream codec
  sound audio beep volume vibration rumble haptic
  controller gamepad joystick keyboard mouse touch tap swipe gesture input button shortcut
  font text size large small readable zoom
  background async job queue worker defer
  batch bulk mass chunk group
  lazy demand eager upfront preload
  sequence stagger order serial overlap queue turn
  split separate divide isolate apart combine mix merge together
  backoff jitter retry delay reconnect
  expire expiry ttl lifetime timeout retention stale
  rotate renew refresh revoke replace
  archive retain retention purge delete prune cleanup disable soft
  port migrate convert move backport cherry upgrade switch cutover switchover transition
  url link redirect path slug permalink address route
  search query filter index fuzzy typo misspelling match
  sort order rank priority precedence win override
  validate sanitize escape parameterize injection untrusted input
  bot spam abuse automated captcha scraper
  backup snapshot restore recover dump copy
  metric dashboard panel monitor grafana observability trace
  ticket issue jira reference tracker
  title subject heading prefix message
  attribution author authorship credit trailer signoff
  emoji ascii unicode symbol character
  unit metric si imperial kilogram metre measure
  round precision decimal digit float double exact
  interval error uncertainty variance confidence significance statistic
  train validation holdout held test split tune evaluate leak
  gpu cpu node machine cluster hardware core compute
  disk storage volume space quota scratch
  region residency eu europe country location
  framework library stdlib native builtin vanilla plain pure
  hand manual handwritten generated automatic codegen
  thin logic business service layer controller handler view
  small short focused atomic single granular large
  warning lint clean strict error suppress disable ignore silence
  guess assume unsure uncertain doubt ambiguous clarify invent
  done finish complete claim verify confirm prove
  holiday christmas seasonal vacation closure shut
  temperature frost heat cold weather
  offline wifi network connection connectivity local bundled
  immutable edit change final locked permanent frozen append
  resume restart interrupt checkpoint continue crash recover
  confidential secret private public disclose embargo hidden anonymous reveal expose visible
  touch tap button target finger thumb glove
  keybinding shortcut mapping hotkey keyboard key
  fee cost commission net gross charge
  calendar date picker day schedule
  timer schedule cron periodic interval daily
  quit exit close shutdown stop
  idle inactive away stale unused
  lock flock mutex overlap concurrent exclusive
  hash hmac pseudonym anonymize digest checksum
  exempt exception allowlist whitelist exclude bypass skip
  tls ssl certificate verification https
  precision double float64 float32 float fp16 bf16
  thread async asynchronous block main loop background
  upload send share transmit leave expose publish post
`;

const TOPICS_BY_CONCEPT = new Map<string, number[]>();
for (const [topic, line] of TOPICS.trim().split('\n').entries()) {
  for (const concept of line.trim().split(' ').map(conceptOf)) {
    TOPICS_BY_CONCEPT.set(concept, [...(TOPICS_BY_CONCEPT.get(concept) ?? []), topic]);
  }
}

/** Each text is set against many others, and most of its terms are on no topic. */
const topical = new WeakMap<Terms, readonly string[]>();

function topicalTermsOf(terms: Terms): readonly string[] {
  let known = topical.get(terms);
  if (!known) {
    known = [...terms.keys()].filter((term) => TOPICS_BY_CONCEPT.has(term));
    topical.set(terms, known);
  }
  return known;
}

/** The weight of those `terms` that `other` lacks, but for which it has another word on the same topic. */
export function relatedWeight(terms: Terms, other: Terms): number {
  const topics: number[] = [];
  for (const term of topicalTermsOf(other)) if (!terms.has(term)) topics.push(...topicsOf(term));
  let related = 0;
  for (const term of topicalTermsOf(terms)) {
    if (!other.has(term) && topicsOf(term).some((topic) => topics.includes(topic))) related += terms.get(term) ?? 0;
  }
  return related;
}

function topicsOf(term: string): readonly number[] {
  return TOPICS_BY_CONCEPT.get(term) ?? [];
}
