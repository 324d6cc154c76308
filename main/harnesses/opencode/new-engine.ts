/** Rows of `session_message`, the table of a coming engine, in the shape of the present messages and parts. */
import { asArray, asObject, asObjects, asString, asTime, type JsonObject } from '../../../shared/json.ts';
import type { SourceRecord } from '../../stores/source.ts';
import { textOf } from '../common/content-blocks.ts';
import { type Output, within } from '../decoder.ts';
import type { Message, Stored } from './records.ts';

export function fromNewEngine({ ref, value }: SourceRecord, out: Output): Message[] {
  const row = asObject(value);
  const data = asObject(row.data);
  const id = String(row.id);
  const at = asTime(asObject(data.time).created ?? row.time_created);
  const message = (fields: JsonObject, parts: readonly JsonObject[]): Message => ({
    id,
    at,
    ref,
    data: fields,
    parts: parts.map((part) => ({ id, ref, data: part })),
  });
  switch (row.type) {
    case 'user':
    case 'synthetic': {
      const files = asObjects(data.files).map(({ mime, uri, url, name }) => ({
        type: 'file',
        mime,
        url: uri ?? url,
        filename: name,
      }));
      return [
        message({ role: 'user' }, [{ type: 'text', text: data.text, synthetic: row.type === 'synthetic' }, ...files]),
      ];
    }
    case 'assistant': {
      const model = asObject(data.model);
      const parts = asArray(data.content).map(
        (item, index): Stored => ({
          id,
          ref: within(ref, `/data/content/${index}`, item),
          data: partOf(asObject(item)),
        }),
      );
      return [{ ...message({ ...data, role: 'assistant', modelID: model.id ?? model.modelID }, []), parts }];
    }
    case 'compaction':
      return [
        message({ role: 'user' }, [{ type: 'compaction', auto: data.reason !== 'manual', recent: data.recent }]),
        message({ role: 'assistant', summary: true, finish: 'stop' }, [{ type: 'text', text: data.summary }]),
      ];
    case 'agent-switched':
    case 'model-switched':
      return [];
    default:
      out.unknown(`session_message/${String(row.type)}`, ref);
      return [];
  }
}

function partOf(item: JsonObject): JsonObject {
  if (item.type !== 'tool') return item;
  const state = asObject(item.state);
  return {
    type: 'tool',
    tool: item.name ?? item.tool,
    state: {
      ...state,
      output: state.output ?? textOf(state.content),
      metadata: state.metadata ?? state.structured,
      error: asString(state.error) ?? asObject(state.error).message,
    },
  };
}
