// Fits the drop report's weights to test/analysis/examples: `npm run fit:audit [-- --validate | --held-out]`.
import { writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { outcomesOf, readConversations, readSentences, scoreOf } from '../../test/support/audit-examples.ts';
import { fitTo, WEIGHT_FILES } from './models.js';

const FOLDS = 3;
const { values: flags } = parseArgs({ options: { validate: { type: 'boolean' }, 'held-out': { type: 'boolean' } } });
const [cued, independent, sentences] = [readConversations('cued'), readConversations('independent'), readSentences()];

/** Only independent conversations are scored: the cues were written looking at the others. */
function crossValidate() {
  return Array.from({ length: FOLDS }).flatMap((_, fold) => {
    fitTo([...cued, ...independent.filter((_, at) => at % FOLDS !== fold)], sentences);
    return independent.filter((_, at) => at % FOLDS === fold).map(outcomesOf);
  });
}

function printScore(title, outcomes) {
  const labels = outcomes.flatMap((each) => each.labels);
  console.log(`${title}: ${outcomes.length} conversations with ${labels.length} items`, scoreOf(outcomes));
}

if (flags.validate) {
  printScore(`${FOLDS}-fold cross-validation`, crossValidate());
} else if (flags['held-out']) {
  printScore('Held out', readConversations('held-out').map(outcomesOf));
} else {
  fitTo([...cued, ...independent], sentences);
  for (const [file, weights] of Object.entries(WEIGHT_FILES)) {
    writeFileSync(`main/analysis/${file}`, `${JSON.stringify(weights, null, 2)}\n`);
  }
  console.log(`Fitted to ${cued.length + independent.length} conversations and ${sentences.length} sentences`);
}
