import type { StatedKind } from '../../../shared/audit.ts';
import { anyOf } from '../text/cues.ts';
import { UNSPACED } from '../text/wording.ts';

/** Whole words in spaced scripts; anywhere in Chinese, Japanese and Korean. */
function cueIn(spaced: string, unspaced: string): RegExp {
  return new RegExp(`(?<![\\p{L}-])${anyOf(spaced)}(?![\\p{L}-])|${anyOf(unspaced)}`, 'u');
}

// Spanish, Portuguese, French, German, Italian and Russian, a line each; then Chinese, Japanese and Korean.
export const FOREIGN_RULE = cueIn(
  `nunca, siempre, jamás, no se \\p{L}+, no puede[ns]?, no (?:toques?|toca|uses|hagas|cambies|modifiques|subas|añadas|agregues|borres|quiero), debe[ns]?, prohibido, a partir de ahora, de ahora en adelante, prefiero, nada de, intocables?, (?:consúlta|pregúnta|avísa)me, antes de \\p{L}+r, todos? (?:se|los|las|va), van (?:en|por|a través), s[oó]lo, sin (?:preguntar|avisar)\\p{L}*, evita
   sempre, não (?:mexa|use|altere|faça|toque|quero|podem?), devem?, me (?:pergunte|avise), (?:vão|ficam) em, apenas, somente, proibido, a partir de agora, daqui (?:pra|para) frente, prefiro
   jamais, toujours, ne \\p{L}+ez pas, ne (?:touche|modifie|change|pousse|fais) pas, n'(?:utilise|ajoute)z? pas, doi(?:t|vent), interdit, désormais, je préfère, pas de, évitez?, avant de, uniquement, on (?:ne|n'\\p{L}+|utilise|écrit), (?:tous|toutes) les, restent?
   niemals, nie, immer(?! noch), bitte (?:keine?|nicht|nur), auf (?:deutsch|englisch), (?:darf|darfst|dürfen), muss, müssen, ab (?:jetzt|sofort), verboten, tabu, finger weg, nicht (?:anfassen|ändern), bleib(?:t|en), ^keine?, ausschließlich, grundsätzlich, frag(?:e|en sie)? mich, bevor du, bei uns, ^alle, nur
   mai, non si \\p{L}+, dev(?:e|ono), prima di, non (?:toccare|usare|modificare), vietato, d'ora in poi
   никогда, всегда, нельзя, не (?:\\p{L}+(?:ай|яй|уй|ь)(?:те)?|надо), долж(?:ен|на|но|ны), только, запрещено, на (?:русском|английском)`,
  `不要(?!紧), 不得, 不能, 不准, 不许, 不允许, 禁止, 严禁, (?<![特分区级类识个])别(?![的人]), 请勿, 必须, 务必, 一律, 一定要, 始终, 永远, 以后, 今后, 每次.*[要先], 只能, 只用, 统一, 保持, 请用, 都要, 都用, 先问
   ないで, しないこと, てはいけ, 必ず, 常に, 絶対, 今後, 厳禁, ようにして, すること, 統一
   지 ?마, 지 말, 금지, 반드시, 항상, 절대, 앞으로`,
);

export const FOREIGN_TODO = cueIn(
  `falta[n]?, pendientes?, todavía (?:no|hay), aún no, más tarde, mañana, queda
   ainda (?:não|precisa|falta), pendente, amanhã
   il reste, reste à, pas encore, plus tard, demain, faudra
   noch (?:nicht|offen|aus), fehl(?:t|en) noch, (?:muss|müssen)(?: \\S+){0,6} noch, später, steht noch
   manca, ancora da
   ещё не, еще не, осталось, потом, позже`,
  `还没, 尚未, 还要, 还需, 还得, 还差, 待办, 下一步, 回头, 再[改做写弄说], 之后再, 以后再, 明天, 稍后, 后续
   まだ, 後で, あとで, 残って, 未対応, 未実装, 明日
   아직, 나중에, 남았`,
);

const FOREIGN_CHOICE = cueIn(
  `vamos (?:con|a usar), usemos, nos quedamos con, elegí, decid(?:í|imos), he elegido, opté
   vamos (?:de|com|usar), escolhi, optei
   on part sur, partons sur, j'ai choisi, on garde, on prend
   wir nehmen, nehmen wir, entschieden
   ho scelto, usiamo
   выбрал[аи]?, решил[аи]?, берём`,
  `就用, 那就, 决定, 选择了, 选用, 采用, 改用.*吧
   にします, にしました, にしましょう, でいきま, で行きま, を採用
   기로 했, 로 하자, 로 결정`,
);

export const FOREIGN_REMARK = cueIn(
  'gracias, obrigad[oa], merci, danke, grazie, спасибо, he visto, no sé, no entiendo, había, tinha, avait, hatte, não sei, não faço ideia, non capisco, não entendo, je ne (?:sais|comprends), weiß nicht, verstehe, non so, не знаю, не понимаю',
  '谢谢, ありがとう, 감사, 不知道, 不明白, 不确定, 不太?清楚, 吗, わかりません, 分かりません, ですか, ますか, 모르',
);
const FOREIGN_COPULA = cueIn(
  'es, son, está, se llama, é, fica, se chama, est, sont, s.appelle, ist, sind, heißt, liegt, läuft, è, это, называется',
  '是, 叫, 为, です, 입니다',
);
const FOREIGN_WORDS = cueIn(
  'el, los, ainda, aqui, mais, las, que, una, por, para, del, le, au, à, não, uma, les, des, une, est, pas, pour, der, das, und, ist, nicht, wir, bitte, che, della, mit, ein, eine[mnr]?, auf, für, durch, kein, noch, il, delle, non si, sempre, nel, dos, ao, en la, de la, se(?= \\p{L}{3}), dans, sur',
  '[ñãõß], ç[õã], ción, [áéíóúçàèêäöü]\\p{L}* \\p{L}*[áéíóúçàèêäöü], \\p{Script=Cyrillic}{3}',
);

export function isForeign(text: string): boolean {
  return UNSPACED.test(text) || FOREIGN_WORDS.test(text.toLowerCase());
}

/** Outside English only explicit cues are known, with no analysis of mood. */
export function foreignKind(plain: string): StatedKind | null {
  if (FOREIGN_REMARK.test(plain)) return null;
  if (FOREIGN_TODO.test(plain)) return 'todo';
  if (FOREIGN_CHOICE.test(plain)) return 'decision';
  if (FOREIGN_RULE.test(plain)) return 'constraint';
  return FOREIGN_COPULA.test(plain) && /\d{2}|\w[-_/.]\w/.test(plain) ? 'fact' : null;
}
