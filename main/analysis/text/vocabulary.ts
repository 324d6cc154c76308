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
  navigation nav
  synthetic artificial
  stage phase
  employee staff personnel
  child kid
  pupil student
  buy purchase
  shop storefront
  hide conceal hidden
  allow permit
  forbid prohibit ban disallow
  reject refuse decline
  reduce lower decrease shrink
  increase grow expand enlarge
  relax loosen
  revert rollback undo
  retry reattempt
  restart reboot
  rewrite reimplement
  duplicate dupe dedupe deduplicate
  format reformat formatting
  calculate compute calculation computation
  suggest propose pitch recommend proposal
  obsolete outdated stale
  mac macos osx
  wifi internet connectivity
  popup dialog modal
  dropdown picker
  spreadsheet workbook sheet
  percent percentage pct
  metre meter
  centre center
  catalogue catalog
  utility util helper
  reference ref
  transaction txn
  organisation org
  authorisation authz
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
    children: 'child',
    people: 'person',
    ppl: 'person',
    held: 'hold',
    paid: 'pay',
    sold: 'sell',
    bought: 'buy',
    found: 'find',
    given: 'give',
    seen: 'see',
    lost: 'lose',
    spent: 'spend',
    drawn: 'draw',
    rewritten: 'rewrite',
    overwritten: 'overwrite',
    rebuilt: 'rebuild',
    froze: 'freeze',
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
    thirteen: '13',
    fourteen: '14',
    fifteen: '15',
    sixteen: '16',
    eighteen: '18',
    seventy: '70',
    eighty: '80',
    third: '3',
    fourth: '4',
    fifth: '5',
    dozen: '12',
    zero: '0',
    thousand: '1000',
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
  abort accept adapt add adjust align allow analyse analyze annotate answer append apply archive arrange ask assert
  assign assume attach attempt audit automate avoid back base begin benchmark bind bisect block boot break bring build
  bump bundle cache calculate call cancel cap capture carry cast catch center centre change check cherry-pick choose
  cite clarify clean clear click clone close collapse collect combine comment commit compare compile complete compress
  compute configure confirm connect consider consolidate consult continue convert copy correct count cover create crop
  cut debug decide decode decouple decrease dedupe deduplicate default define delay delete demo deploy deprecate derive
  describe design detach detect determine diagnose dig disable discard discuss display divide do document double-check
  download draft draw drop dump duplicate edit eliminate embed emit enable encode encrypt end enforce ensure escape
  estimate evaluate examine exclude execute expand explain explore export expose extend extract eyeball favor favour
  fetch figure fill filter finalise finalize find finish fix flag flatten flip flush fold follow force forget format
  freeze gather generate get give go grab grep group guard guess handle hard-code hardcode have help hide highlight hold
  hook identify ignore implement import improve include increase indent initialise initialize inject inline insert
  inspect install integrate introduce invalidate invert investigate invoke isolate join keep kill label launch leave let
  lift limit link lint list listen load locate lock log look loosen lower maintain make mark mask match measure mention
  merge migrate mirror mock modify monitor mount move mute name narrow normalise normalize notify obey offer omit open
  optimise optimize organise organize outline override overwrite pad paginate parse pass paste patch pause persist pick
  pin ping place plan play plot point polish poll populate port prefer prefix prepare present preserve prevent preview
  print proceed profile propose prove provide prune publish pull purge push put query quote raise reach read rearrange
  rebase rebuild recheck recompute record recover recreate redact redeploy redesign redirect redo reduce refactor
  refresh regenerate register regroup reinstall reject relax release reload rely remember remind remove rename render
  reopen reorder repair repeat rephrase replace reply report reproduce request require rerun research reserve reset
  resize resolve respect respond restart restore restrict restructure resume retain rethink retire retry return reuse
  reverse revert review revise revoke reword rework rewrite rip roll rotate round route run sanitise sanitize save say
  scaffold scale scan schedule scrape scroll search see seed select send separate serialise serialize serve set settle
  share shift ship shorten show shrink shut sign silence simplify simulate sketch skip smoke-test sort speak speed spell
  split spot-check squash stage start stash stay stick stop store stream strip stub study submit substitute suggest
  summarise summarize support suppress swallow swap switch sync tag take talk target teach tell test think throttle
  throw tidy tighten toggle touch trace track transform translate treat trigger trim truncate trust try tune turn tweak
  uncomment understand undo unify uninstall unpin unwrap update upgrade upload use validate verify wait walk warn watch
  widen wipe wire work wrap write zip
`);
