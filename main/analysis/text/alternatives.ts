import { conceptOf, type Terms } from './terms.ts';

/** Choices that exclude one another, a line each. */
const ALTERNATIVES = `
  npm pnpm yarn bun
  pip poetry uv conda
  maven gradle
  jest vitest mocha
  pytest unittest
  postgres mysql sqlite mongodb
  javascript typescript
  java kotlin
  json yaml toml csv xml
  rest graphql grpc
  aws azure gcp
  tabs spaces
  snake camel kebab pascal
  uppercase lowercase
  main master develop
  production staging
  rebase squash
  synchronous asynchronous
  public private
  frontend backend
  ascending descending
  hourly daily weekly monthly
  second minute hour day week month year
  kb mb gb
  metric imperial
  british american
  english spanish french german portuguese chinese japanese
  mit gpl apache bsd
  utc local
  include exclude
  inclusive exclusive
  gross net
  enable disable
  allowlist denylist
  dark light
  singular plural
  absolute relative
  http https
  tcp udp
  ipv4 ipv6
  celsius fahrenheit
  eur usd gbp
  linux windows macos
  react vue angular svelte
  rspec minitest
  png jpeg webp svg
`
  .trim()
  .split('\n')
  .map((line) => line.trim().split(' ').map(conceptOf));

const CHOICES = new Set(ALTERNATIVES.flat());

/** Whether `now` has put another choice in the place of one that `said` names. */
export function swapsAlternative(said: Terms, now: Terms): boolean {
  if (![...said.keys()].some((term) => CHOICES.has(term))) return false;
  return ALTERNATIVES.some(
    (choices) =>
      choices.some((choice) => said.has(choice)) &&
      choices.some((choice) => now.has(choice)) &&
      !choices.some((choice) => said.has(choice) && now.has(choice)),
  );
}
