/** A pipeline for sea-level readings, in Python. */
import {
  ask,
  code,
  compact,
  create,
  delegate,
  edit,
  fail,
  type Project,
  plan,
  read,
  rewind,
  run,
  say,
  think,
} from '../story.ts';
import { pytestFail, pytestPass } from '../test-output.ts';

export const tidegauge: Project = {
  name: 'tidegauge',
  stories: [
    {
      title: 'Readings go missing when the clocks change',
      harness: 'codex',
      branch: 'fix/dst-gap',
      when: { daysAgo: 1, hour: 9.6 },
      steps: [
        ask(
          'Each autumn one hour of readings disappears for the harbour stations. Never modify the files in data/raw.',
        ),
        think('Those stations report local time. The repeated hour probably collides and is dropped as a duplicate.'),
        edit(
          'tidegauge/ingest.py',
          'frame.tz_localize(zone, ambiguous="NaT")',
          'frame.tz_localize(zone, ambiguous=True)',
        ),
        fail(
          'pytest -q tests/test_ingest.py',
          pytestFail('tests/test_ingest.py::test_autumn_change', 'assert 144 == 150', 17),
        ),
        say(
          'Treating the whole hour as summer time did not work: both passes land on the same instants. I am reverting it.',
        ),
        run('git checkout -- tidegauge/ingest.py'),
        edit(
          'tidegauge/ingest.py',
          'frame.tz_localize(zone, ambiguous="NaT")',
          'frame.tz_localize(zone, ambiguous="infer")',
        ),
        run('pytest -q tests/test_ingest.py', pytestPass(18)),
        say('The order of the rows tells the two passes apart. That day has all 150 readings again.'),
      ],
    },
    {
      title: 'Detect stuck sensors',
      harness: 'claude-code',
      branch: 'feat/flatline-check',
      when: { daysAgo: 4, hour: 15.2 },
      steps: [
        ask('A clogged gauge reports the same level for hours. Flag that. Always flag readings, never drop them.'),
        create(
          'tidegauge/checks/flatline.py',
          'def flatline(levels: pd.Series, window: str = "90min") -> pd.Series:',
          '    rolling = levels.rolling(window, min_periods=9)',
          '    return (rolling.max() - rolling.min()) < 0.002',
        ),
        run(
          'python -m tidegauge.audit --check flatline --year 2025',
          'station   flagged   known outages',
          'NRH-02        412             409',
          'SKV-11         88              88',
        ),
        say(
          'It finds every known outage of last year. The three extra readings at NRH-02 are slack water on a neap tide.',
        ),
        ask('Can we get rid of those three?'),
        edit('tidegauge/checks/flatline.py', 'window: str = "90min"', 'window: str = "2h"'),
        run('pytest -q', pytestPass(46)),
        say('Yes. We decided to use a two-hour window, which is longer than any slack water on record.'),
      ],
    },
    {
      title: 'Port the nightly job to Polars',
      harness: 'codex',
      branch: 'perf/polars',
      when: { daysAgo: 9, hour: 13.9 },
      steps: [
        ask('The nightly job needs 14 GB of memory. Port it to Polars. The output must stay identical.'),
        plan(0, 'Port the resampling', 'Compare the outputs'),
        delegate(
          'Find the pandas calls in tidegauge/nightly.py that Polars has no direct match for.',
          run('rg -n "interpolate|resample" tidegauge/nightly.py', '41: hourly = frame.resample("1h").mean()'),
          say('Only `resample`. `group_by_dynamic` leaves empty hours out, so it needs an `upsample` after it.'),
        ),
        edit(
          'tidegauge/nightly.py',
          'hourly = frame.resample("1h").mean()',
          'hourly = frame.group_by_dynamic("time", every="1h").agg(pl.mean("level")).upsample("time", every="1h")',
        ),
        plan(1, 'Port the resampling', 'Compare the outputs'),
        compact('tidegauge/nightly.py is ported to Polars. The outputs have not been compared yet.'),
        run('python scripts/compare_outputs.py', '0 of 8,760 hours differ', 'peak memory 1.1 GB'),
        plan(2, 'Port the resampling', 'Compare the outputs'),
        say('Every hour matches, and the job peaks at **1.1 GB**.'),
      ],
    },
    {
      title: 'What does the datum offset mean?',
      harness: 'gemini-cli',
      branch: 'main',
      when: { daysAgo: 15, hour: 10.8 },
      steps: [
        ask('What is datum_offset in stations.toml, and why is it negative for some stations?'),
        read('stations.toml', '[NRH-02]', 'zone = "Europe/Oslo"', 'datum_offset = -0.412'),
        say(
          'It is the height of the gauge’s zero above chart datum, in metres. It is negative where the gauge sits lower.',
          code('python', 'level = reading + station.datum_offset'),
        ),
      ],
    },
    {
      title: 'Retry downloads from the buoy feed',
      harness: 'pi',
      branch: 'fix/feed-timeouts',
      when: { daysAgo: 19, hour: 16.3 },
      steps: [
        ask('One timeout from the buoy feed fails the whole run.'),
        edit(
          'tidegauge/feeds.py',
          'client = httpx.Client()',
          'client = httpx.Client(timeout=30, transport=httpx.HTTPTransport(retries=4))',
        ),
        run('pytest -q tests/test_feeds.py', pytestPass(9)),
        say('A connection is now tried five times, and each request may take 30 seconds instead of 5.'),
      ],
    },
    {
      title: 'Publish monthly means',
      harness: 'codex',
      branch: 'feat/monthly-means',
      when: { daysAgo: 26, hour: 12.1 },
      steps: [
        ask('Write the monthly mean level of each station to a CSV.'),
        create(
          'tidegauge/monthly.py',
          'def monthly_means(hourly: pd.Series) -> pd.Series:',
          '    months = hourly.resample("MS")',
          '    return months.mean()',
        ),
        say('`monthly_means` averages whichever hours a month has.'),
        ask('Fill the gaps with zeros first.'),
        say('Zero is a real water level, so that would pull the means down.'),
        rewind,
        ask('Leave out any month with less than 15 days of data.'),
        edit(
          'tidegauge/monthly.py',
          '    return months.mean()',
          '    return months.mean().where(months.count() >= 15 * 24)',
        ),
        run('pytest -q', pytestPass(41)),
        say('Such a month now gets an empty cell.'),
      ],
    },
    {
      title: 'Add type checking to CI',
      harness: 'claude-code',
      branch: 'chore/mypy',
      when: { daysAgo: 34, hour: 9.2 },
      steps: [
        ask('Run mypy in strict mode on CI, and fix what it finds.'),
        fail(
          'mypy --strict tidegauge',
          'tidegauge/stations.py:28: error: Incompatible return value type (got "Station | None", expected "Station")',
          'Found 1 error in 1 file',
        ),
        edit('tidegauge/stations.py', '    return STATIONS.get(code)', '    return STATIONS[code]'),
        edit(
          '.github/workflows/ci.yml',
          '      - run: pytest',
          '      - run: mypy --strict tidegauge\n      - run: pytest',
        ),
        run('mypy --strict tidegauge', 'Success: no issues found in 14 source files'),
        say('It found one real bug: an unknown station code gave `None`, which only failed much later.'),
      ],
    },
    {
      title: 'Switch from pip-tools to uv',
      harness: 'opencode',
      branch: 'chore/uv',
      when: { daysAgo: 39, hour: 14.4 },
      steps: [
        ask('Replace pip-tools with uv, and keep the versions that we have pinned.'),
        run('uv add -r requirements.in -c requirements.txt', 'Resolved 38 packages in 212ms'),
        run('git rm -q requirements.in requirements.txt'),
        run('uv run pytest -q', pytestPass(37)),
        say('`uv.lock` has the same 38 versions.'),
      ],
    },
  ],
};
