import { ChevronLeft, ChevronRight, Copy, Download, FileQuestion, FileX } from 'lucide-react';
import { Fragment, type ReactNode, useState } from 'react';
import type { FileMoment, ShownVersion } from '../../shared/files.ts';
import { formatCount, plural } from '../../shared/format.ts';
import { baseName } from '../../shared/text.ts';
import { answered, unwrap } from '../api/client.ts';
import { useFixed } from '../api/queries.ts';
import { changeParams, useAddress } from '../app/address.ts';
import { Code } from '../content/Code.tsx';
import { languageOfPath } from '../content/languages.ts';
import { Badge } from '../ui/Badge.tsx';
import { Button } from '../ui/Button.tsx';
import { Empty, Loaded } from '../ui/Placeholder.tsx';
import { Segments } from '../ui/Segments.tsx';
import { saveBlob } from '../ui/save.ts';
import { copyText, toastFailure } from '../ui/toast.tsx';
import { Afterwards, Doubts, EventLink } from './Doubts.tsx';
import { StepLabel } from './Steps.tsx';
import { type FileProps, filesApi } from './step-facts.ts';

const SIDES = [
  ['before', 'Before'],
  ['after', 'After'],
] as const;

interface ShownProps<Shown = ShownVersion> {
  readonly id: string;
  readonly moment: FileMoment;
  readonly version: Shown;
}

export function Version({ session, path, steps }: FileProps): ReactNode {
  const { id, revision } = session;
  const { params } = useAddress();
  const named = steps.findIndex(({ seq }) => String(seq) === params.step);
  const position = named < 0 ? steps.length - 1 : named;
  const step = steps[position];
  const moment: FileMoment = { path, seq: step?.seq ?? 0, side: params.side === 'before' ? 'before' : 'after' };
  const query = useFixed(['file-version', id, revision, moment], () =>
    unwrap(filesApi.version.$get({ param: { id }, query: { ...moment, seq: String(moment.seq) } })),
  );
  const go = (by: number): void => changeParams({ step: String(steps[position + by]?.seq) }, { replace: true });
  return (
    <>
      <div className="files-bar row">
        <Button small aria-label="Previous step" disabled={position === 0} onClick={() => go(-1)}>
          <ChevronLeft />
        </Button>
        <span className="files-tally muted figures">
          {formatCount(position + 1)} of {formatCount(steps.length)}
        </span>
        <Button small aria-label="Next step" disabled={position === steps.length - 1} onClick={() => go(1)}>
          <ChevronRight />
        </Button>
        {step && <StepLabel session={session} step={step} />}
        <span className="push-right" />
        <Segments
          label="Moment"
          value={moment.side}
          choices={SIDES}
          onChange={(side) => changeParams({ side }, { replace: true })}
        />
      </div>
      <div key={`${moment.seq} ${moment.side}`} className="files-body files-version">
        <Loaded query={query}>{(version) => <Verdict id={id} moment={moment} version={version} />}</Loaded>
      </div>
    </>
  );
}

function Verdict({ id, moment, version }: ShownProps): ReactNode {
  const [isRevealed, setRevealed] = useState(false);
  const doubts = <Doubts id={id} list={version} />;
  const { later } = version;
  // Where the version is in doubt already, a script that may have written anywhere adds nothing.
  const isTelling = later?.isNamed || version.state === 'recorded' || version.state === 'rebuilt';
  const afterwards = later && isTelling && <Afterwards id={id} later={later} />;
  if (version.state === 'unknown') {
    return (
      <>
        {afterwards}
        <Empty icon={FileQuestion} title="The file at this step cannot be known" action={doubts}>
          The transcript holds no whole copy of it from which the edits lead here.
        </Empty>
      </>
    );
  }
  const isUncertain = version.state === 'uncertain';
  const isHeldBack = isUncertain && !isRevealed;
  return (
    <>
      {isHeldBack && (
        <div>
          <Button onClick={() => setRevealed(true)}>Show what the recorded edits alone give</Button>
        </div>
      )}
      {isUncertain && (
        <div className="banner" data-tone="amber">
          <div>
            <strong>The file at this step is not certain.</strong>
            {doubts}
          </div>
        </div>
      )}
      {afterwards}
      {!isHeldBack && <Content id={id} moment={moment} version={version} />}
    </>
  );
}

function Basis({
  id,
  seq,
  parts,
}: {
  readonly id: string;
  readonly seq: number;
  readonly parts?: readonly number[];
}): ReactNode {
  return (
    <>
      {parts ? 'Joined from the reads at ' : 'From the whole file at '}
      {(parts ?? [seq]).map((part, at, all) => (
        <Fragment key={part}>
          {at > 0 && (at < all.length - 1 ? ', ' : ' and ')}
          <EventLink id={id} seq={part} />
        </Fragment>
      ))}
    </>
  );
}

function Content({ id, moment, version }: ShownProps<Exclude<ShownVersion, { state: 'unknown' }>>): ReactNode {
  const { state, content, basis, parts, replayed, openEnded, isCut, later } = version;
  if (content === null) {
    return (
      <Empty icon={FileX} title="The file is gone at this step">
        It was deleted or moved at <EventLink id={id} seq={basis} />.
      </Empty>
    );
  }
  const isUncertain = state === 'uncertain';
  // Fetched anew, since what the window shows may be cut or masked.
  const fetchWhole = async (): Promise<Blob> => {
    const query = { ...moment, seq: String(moment.seq), acceptUncertain: String(isUncertain) };
    return (await answered(filesApi.content.$get({ param: { id }, query }))).blob();
  };
  const name = baseName(moment.path).replace(/(?<=.)(?:\.[^.]*)?$/, (ending) =>
    isUncertain ? `.uncertain${ending}` : ending,
  );
  return (
    <>
      <div className="row">
        <Badge tone={isUncertain ? 'amber' : later?.isNamed ? undefined : 'green'}>{state}</Badge>
        <p className="muted">
          <Basis id={id} seq={basis} parts={parts} />
          {replayed > 0 && `, with ${plural(replayed, 'edit')} replayed`}.
          {openEnded && ' A final line break may be missing.'}
          {isCut && ' Only the start is shown; Copy and Save give all of it.'}
        </p>
        <Button
          small
          className="push-right"
          onClick={() =>
            void copyText(
              fetchWhole().then((blob) => blob.text()),
              'File',
            )
          }
        >
          <Copy /> Copy
        </Button>
        <Button small onClick={() => void fetchWhole().then((blob) => saveBlob(blob, name), toastFailure)}>
          <Download /> Save
        </Button>
      </div>
      {content === '' ? (
        <p className="muted">The file is empty.</p>
      ) : (
        <Code code={content} language={languageOfPath(moment.path)} />
      )}
    </>
  );
}
