import { wordSet } from './cues.ts';

/** Words that say nothing of a statement's subject. Modality and negation are among them, being judged apart. */
export const FUNCTION_WORDS = wordSet(`
  a an the this that these those it its they them their there here i me my mine we us our ours you your yours he she his
  her who whom whose which what when where why how am is are was were be been being do does did done doing have has had
  having will would shall should can could may might must need needs needed not no nor never ever always only just also
  too very really quite still yet already again even and or but so if then than as because since while though although
  unless until of in on at to for from by with without into onto about over under up down out off through per via
  around between against any all every each some both either neither none anything everything something nothing anyone
  anybody anywhere everywhere whatever whenever else other another one ones same such own more most much many please ok
  okay yes yeah oh um uh btw fyi like well now let get gets got getting go goes going went gone want wants wanted thing
  things stuff way sure kind sort bit lot rather instead keep keeps kept stay stays remain remains leave left alone
  use uses used using make makes made prefer prefers preferred actually basically exactly strictly later point
  forward onwards today tomorrow eventually next todo step decided chose chosen settled opted stick sticking note
  switch switching picked fine tho anyway lol thanks thank
  el la los las un una de del que y en es por para con se lo al le les des du et est pas ne il je nous vous ce dans
  der die das den dem ein eine und ist nicht zu mit von im auf für wir ich du bitte o os um uma não em da na é
  и в не на с что это по для
`);

/** Words so common in talk about software that sharing one is weak evidence. */
export const COMMON_WORDS = wordSet(`
  add change code file fix run work write read new old time first last before after user project app set put call
  take look see say tell give come start end part case value name line team repo good right side place full whole
  current exist support handle check folder open live belong piece list version
`);

/**
 * Each line is a set of words that a summary may put for one another. They are general to software work; the
 * vocabulary of a user's own domain has to match by its stem.
 */
export const SYNONYMS = `
  change modify edit touch alter untouched unchanged unmodified modification tweak
  add introduce include insert
  remove delete drop erase purge strip wipe removal deletion
  fix repair correct resolve patch correction
  write create author draft implement
  run execute invoke launch execution
  check verify validate verification validation
  ask approve approval permission confirm confirmation consent signoff authorize authorise consult request
  dependency dep package library lib crate gem
  directory folder dir
  repo repository codebase
  database db
  config configuration configure setting
  doc documentation document
  test spec testing
  production prod
  development dev
  environment env
  authentication auth login signin
  secret credential password
  deploy deployment release ship rollout
  move relocate transfer
  upgrade bump
  update refresh
  error exception failure
  bug defect
  flag option
  parameter param argument arg
  function method func
  variable var
  message msg
  max maximum limit cap ceiling exceed
  min minimum
  short brief concise terse succinct
  simple plain
  reply answer response respond
  explain explanation
  start begin
  finish complete
  deadline due cutoff
  save store persist storage persistence
  show display
  big large huge
  small tiny
  fast quick
  single once
  separate individual
  compatible compatibility compat
  customer client
  image picture photo
  email mail
  endpoint route
  app application
  server host machine box
  pin lock freeze frozen
  disable deactivate
  enable activate
  translate translation localize localise localization localisation i18n
  accessibility a11y accessible
  performance perf
  javascript js
  typescript ts
  postgres postgresql pg
  kubernetes k8s
  python py
  manual manually hand
  automatic automatically auto
  synchronous sync
  asynchronous async
  comment annotation
  identifier id
  integer int
  information info
  specification requirement
  apologize apologise apology sorry
  url link address
  sleep wait delay pause
  idempotent idempotency rerun repeatable
  device phone
  money monetary
  public publish
  colour color
  grey gray
  behaviour behavior
  licence license
  plot figure chart graph
  log logger
  print println stdout
  notify alert notification
  cryptography crypto
  certificate cert
  administrator admin
  regex regexp
  vulnerability vuln cve
  statistic stats
  benchmark bench
  temporary temp tmp
  maintain maintenance
  analyse analyze analysis
  expire expiry expiration
  success succeed successful
  describe description
  subscribe subscription
  recover recovery
  deliver delivery
  greyscale grayscale monochrome
  timezone tz
  second sec
  minute mins
  hour hr hrs
  millisecond ms
  monday mon
  tuesday tue tues
  thursday thu thurs
  friday fri
  january jan
  february feb
  august aug
  september sep sept
  october oct
  november nov
  december dec
`;

/** Forms that no suffix rule reaches. */
export const IRREGULAR: ReadonlyMap<string, string> = new Map(
  Object.entries({
    wrote: 'write',
    written: 'write',
    ran: 'run',
    built: 'build',
    sent: 'send',
    took: 'take',
    taken: 'take',
    broke: 'break',
    broken: 'break',
    told: 'tell',
    shown: 'show',
    hidden: 'hide',
    thrown: 'throw',
    indices: 'index',
    two: '2',
    twice: '2',
    three: '3',
    four: '4',
    five: '5',
    six: '6',
    seven: '7',
    eight: '8',
    nine: '9',
    ten: '10',
    eleven: '11',
    twelve: '12',
    fifteen: '15',
    forty: '40',
    sixty: '60',
    ninety: '90',
    noon: '12',
    twenty: '20',
    thirty: '30',
    fifty: '50',
    hundred: '100',
  }),
);

/** Base forms with which a request begins. */
export const VERBS = wordSet(`
  add adjust allow answer apply ask assume avoid back base bring build bump cache call cap carry catch change check
  choose clean clear close comment commit compare configure confirm continue convert copy cover create cut debug default
  define delete deploy describe disable do document double-check drop edit enable end ensure explain export extend extract
  figure fill find finish fix flag follow format generate get give go handle have help hide hold ignore implement import
  improve include indent install investigate keep kill label leave let limit lint list load log look make mark match
  measure mention merge migrate mock move name open pass pick pin ping point port prefer prefix preserve print proceed
  profile propose publish pull push put raise read rebase redo refactor regenerate remember remove rename reply replace
  report rerun reset respond retain restart restore retry return reuse revert review rewrite round route run save say scan
  search see send set ship show sign skip sort speak speed spell split squash start stay stick stop store suggest swap
  switch tag take talk target tell test think throw touch track translate treat try turn undo update upgrade use validate
  verify wait walk warn wire work wrap write
`);
