import type { Matrix } from '../../../shared/matrix.ts';
import { HARNESSES } from '../../harnesses/registry.ts';
import { figuresByHarness } from '../../index/rule-tallies.ts';
import type { Context } from '../context.ts';

export function matrix({ index }: Context, _input: null): Matrix {
  const figures = figuresByHarness(index);
  return {
    harnesses: HARNESSES.map(({ id, name, compaction, anchors }) => ({
      id,
      name,
      ...compaction,
      anchorFiles: anchors,
      own: figures.get(id) ?? null,
    })),
  };
}
