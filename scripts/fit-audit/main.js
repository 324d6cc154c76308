// Fits the drop report's weights to test/analysis/examples: `npm run fit:audit [-- --validate]`.
import { writeFileSync } from 'node:fs';
import matchWeights from '../../main/analysis/drops/match-weights.json' with { type: 'json' };
import kindWeights from '../../main/analysis/durable/kind-weights.json' with { type: 'json' };
import { outcomesOf, readBatches, readSentences, scoreOf } from '../../test/support/audit-examples.ts';
import { fitKinds, fitMatches } from './models.js';

const FOLDS = 4;
const conversations = readBatches().flatMap((batch) => batch.conversations);
const sentences = readSentences();

/** Replaces the tables that the analysis has loaded. Matching is fitted second, to the items that the new kinds give. */
function fitTo(examples) {
  Object.assign(kindWeights, fitKinds(examples, sentences));
  Object.assign(matchWeights, fitMatches(examples));
}

function crossValidate() {
  return Array.from({ length: FOLDS }).flatMap((_, fold) => {
    fitTo(conversations.filter((_, at) => at % FOLDS !== fold));
    return conversations.filter((_, at) => at % FOLDS === fold).map(outcomesOf);
  });
}

const labels = conversations.flatMap((conversation) => conversation.labels);
console.log(`${conversations.length} conversations with ${labels.length} items, and ${sentences.length} sentences`);
if (process.argv.includes('--validate')) {
  console.log(`${FOLDS}-fold cross-validation`, scoreOf(crossValidate()));
} else {
  fitTo(conversations);
  writeFileSync('main/analysis/durable/kind-weights.json', `${JSON.stringify(kindWeights, null, 2)}\n`);
  writeFileSync('main/analysis/drops/match-weights.json', `${JSON.stringify(matchWeights, null, 2)}\n`);
}
