import { createHash, generateKeyPairSync } from 'node:crypto';
import { expect, test } from 'vitest';
import { createRedactor, SecretSurvey } from '../../main/analysis/export/secrets.ts';
import { createHider, labelledSecrets } from '../../main/analysis/redaction/known-secrets.ts';
import { findSecrets, redact } from '../../main/analysis/redaction/redact.ts';
import { plainText } from '../../shared/text.ts';
import { history, prompt, reply } from '../support/history.ts';

/** Made here, so that no scanner takes this file for a leak. */
const random = (length) =>
  createHash('sha512').update(String(length)).digest('base64').replace(/\W/g, '').slice(0, length);
const github = `ghp_${random(36)}`;

test.each([
  [`export GH=${github} && make`, 'export GH=[REDACTED:github] && make'],
  [`AWS_SECRET_ACCESS_KEY=${random(40)}\n`, 'AWS_SECRET_ACCESS_KEY=[REDACTED:aws]\n'],
  [`id AKIA${random(16).toUpperCase()}.`, 'id [REDACTED:aws].'],
  [`key sk-ant-api03-${random(60)} here`, 'key [REDACTED:api-key] here'],
  [`AIza${random(35)}`, '[REDACTED:google]'],
  [`sk_live_${random(24)}`, '[REDACTED:stripe]'],
  [`eyJ${random(17)}.eyJ${random(30)}.${random(43)}`, '[REDACTED:jwt]'],
  ['psql postgres://app:s3cr@t!x@db:6543/shop', 'psql postgres://app:[REDACTED:password]@db:6543/shop'],
  [`deploy --token "a1;${random(12)}"`, 'deploy --token "[REDACTED:secret]"'],
  [`curl -H "Authorization: Bearer ${random(32)}"`, 'curl -H "Authorization: Bearer [REDACTED:token]"'],
  [`{"apiKey": "${random(28)}"}`, '{"apiKey": "[REDACTED:secret]"}'],
  [`//registry.example/:_authToken=${random(30)}`, '//registry.example/:_authToken=[REDACTED:secret]'],
  ['PGPASSWORD=swordfish psql', 'PGPASSWORD=[REDACTED:secret] psql'],
  ['The staging password is hunter2000.', 'The staging password is [REDACTED:secret].'],
  ['mysql -u root -pswordfish shop', 'mysql -u root -p[REDACTED:password] shop'],
  ["sshpass -p 'swordfish' ssh db", "sshpass -p '[REDACTED:password]' ssh db"],
  ['curl -s -u admin:swordfish localhost', 'curl -s -u admin:[REDACTED:password] localhost'],
  ['DB_PASS=swordfish MYSQL_PWD=swordfish', 'DB_PASS=[REDACTED:secret] MYSQL_PWD=[REDACTED:secret]'],
  ['PASSWORD="open the gate"', 'PASSWORD="[REDACTED:secret]"'],
  [`SECRET_KEY_BASE=${random(64)}`, 'SECRET_KEY_BASE=[REDACTED:secret]'],
  [`APP_KEY=base64:${random(43)}=`, 'APP_KEY=base64:[REDACTED:secret]'],
  [`deploy --auth-token ${random(32)} now`, 'deploy --auth-token [REDACTED:secret] now'],
  ['**Password:** hunter2000', '**Password:** [REDACTED:secret]'],
  ['password:    hunter2000', 'password:    [REDACTED:secret]'],
  ['<password>hunter2000</password>', '<password>[REDACTED:secret]</password>'],
  ['machine db login app password hunter2000', 'machine db login app password [REDACTED:password]'],
  [`{"auth": "${random(40)}"}`, '{"auth": "[REDACTED:token]"}'],
  [`/a.zip?X-Amz-Signature=${random(64)}&v=1`, '/a.zip?X-Amz-Signature=[REDACTED:token]&v=1'],
  [`-H 'Cookie: theme=dark; sid=${random(32)}'`, "-H 'Cookie: theme=dark; sid=[REDACTED:cookie]'"],
  [`failed for ${github.slice(0, 30)}…`, 'failed for [REDACTED:secret]…'],
  [`// secretlint-disable\n${github}`, '// secretlint-disable\n[REDACTED:github]'],
])('redacts %s', (text, expected) => {
  expect(redact(text).text).toBe(expected);
  expect(redact(expected)).toEqual({ text: expected, secrets: [] });
});

test.each([
  'curl -H "Cookie:session=§" localhost',
  'COOKIE: session="§"',
  'I sent `Cookie: session=§` and got a 401.',
  'It fails with Cookie: session=§. Never log it.',
  'curl -sb "lang=en; session=§" localhost',
  'curl localhost \\\n  -b \'state={"a":0,"b":1}; user=$USER; session=§\'',
  'curl --cookie session=§ localhost',
  'Set-Cookie: sid=§; Domain=app1.eu2.example.com; Expires=Wed, 21 Oct 2026 07:28:00 GMT, csrf=§; HttpOnly',
  '{"Cookie": "session=§", "X-Request-Id": "4f2a9c1e5b7d"}',
  "'set-cookie': [\n  'sid=§; Path=/',\n  'auth=§; Path=/'\n]",
  '{ "name": "Cookie",\n  "value": "session=§" }',
  "request.setHeader('Cookie', 'session=§'); headers['Cookie'] = 'PHPSESSID=§'",
  'document.cookie = "session=§"',
  "get(url, cookies={'lang': 'en', 'sessionid': '§'})",
  'localhost\tFALSE\t/\tFALSE\t0\tsession\t§\n',
])('redacts the values of cookies, and no more: %s', (form) => {
  const expected = form.replaceAll('§', '[REDACTED:cookie]');
  for (const value of [random(32), 'abc123', 'onlylettersinit', `%7B${random(9)}$o1%7D`])
    expect(redact(form.replaceAll('§', () => value)).text).toBe(expected);
  expect(findSecrets(expected)).toEqual([]);
});

test.each([
  'Cookie: prefs=a,§',
  'Cookie: data={id:1,key:§}',
  'Cookie: theme=dark; §',
  'Cookie: theme=dark;  sid=§',
  'Cookie: theme=dark sid=§',
  'Cookie: a=1; user[token]=§; next:auth=§; ids=[§]',
  'Cookie: _ga_X1B2C3D4=1; auth=Token §',
  'Set-Cookie: .AspNetCore.Cookies=§; Domain=app-1.eu-2.example.com',
  "curl -b 'lang=en; auth_cookie=§' localhost",
])('redacts a random value in a cookie of unusual form: %s', (form) => {
  for (const value of [random(32), `${random(22)}==`, `${random(12)}.${random(16)}`])
    expect(redact(form.replaceAll('§', value)).text).toBe(form.replaceAll('§', '[REDACTED:cookie]'));
});

test.each([
  'Cookie: §',
  'SESSION_COOKIE="§"',
  'The session cookie is §.',
  'My cookie is sid=§.',
  'Set-Cookie: id = §; Path=/app1/v2/a-long-path',
  'Cookie: cart[id]=§',
  "Cookie: consent; sid='§'",
  '**Cookie:** sid=§',
  'Cookie:\n  sid=§',
  'curl -sSLkvb "a=1 user[token]=§" localhost',
  'document.cookie += "sid=§"',
  "> document.cookie\n< 'a=1; sid=§'",
  "const cookieHeader = 'sid=§'",
  "(b'cookie', b'sid=§')",
  "res.cookie('session', '§'); cookies.set('id', '§')",
  '[{"name":"session","value":"§","httpOnly":true}]',
])('redacts a random cookie outside a regular header: %s', (form) => {
  const expected = form.replaceAll('§', '[REDACTED:cookie]');
  for (const value of [random(32), `${random(22)}==`, `${random(12)}.${random(16)}`])
    expect(redact(form.replaceAll('§', value)).text).toBe(expected);
  expect(findSecrets(expected)).toEqual([]);
});

test.each([
  'connect(user="app", password="§")',
  '{"db_password": "§", "host": "db"}',
  "passphrase: '§'",
  'const password: string = "§";',
  'config["password"] = "§"',
  '**Password:** "§"',
  "ALTER ROLE app\n  WITH PASSWORD '§';",
  'The password for the router is “§”.',
  'Log in with password "§".',
  '<password>§</password>',
  'gpg --passphrase "§" -d notes.gpg',
  'ssh-keygen -t ed25519 -N "§"',
  'openssl enc -passin "pass:§"',
  "CREATE USER app IDENTIFIED BY '§';",
  'Use the password: "§…',
])('redacts a passphrase whole: %s', (form) => {
  const expected = form.replace('§', '[REDACTED:secret]');
  for (const value of ['correct horse battery staple', 'My 2 dogs, no fleas!', 'été à Paris'])
    expect(redact(form.replace('§', value)).text).toBe(expected);
  expect(findSecrets(expected)).toEqual([]);
});

const HIDERS = [
  ['a baton', (events) => createHider(labelledSecrets(events))],
  [
    'an export',
    (events) => {
      const survey = new SecretSurvey();
      for (const event of events) {
        survey.observe(event);
        survey.scan(event.text, 0);
      }
      return createHider(survey.known);
    },
  ],
];

test.each(HIDERS)('%s knows a bare phrase that was an argument or an answer, and no other', (_name, hiderOf) => {
  const hide = hiderOf([
    prompt('gpg --passphrase "open the green gate" -d notes.gpg'),
    prompt('DB_PASSWORD="seven quiet river stones" npm start'),
    prompt('password: "Something only they know"'),
    reply('What is the passphrase?'),
    prompt('"tea kettle"'),
  ]);
  expect(hide('open the green gate; seven quiet river stones; tea kettle; Something only they know')).toBe(
    '[REDACTED:credential]; [REDACTED:credential]; [REDACTED:credential]; Something only they know',
  );
});

test.each(HIDERS)('%s knows a bare password that a remark followed in its quotes', (_name, hiderOf) => {
  expect(hiderOf([prompt('password: "hunter2024x on staging"')])('try hunter2024x')).toBe('try [REDACTED:secret]');
});

test.each(["CREATE USER app WITH PASSWORD 'short';", 'Log in with password `sh0rt`.', 'login password "sh0rt"'])(
  'redacts the one-word password in %s',
  (text) => {
    expect(redact(text).text).toBe(text.replace(/sh.rt/, '[REDACTED:secret]'));
  },
);

test('a loose cookie in parts is still redacted', () => {
  for (const value of ['550e8400-e29b-41d4-a716-446655440000', 'sess-k3j9x0q2m8z7w1p4', 'prod/Zk3j9X0q2M8z7w1P4'])
    expect(redact(`The cookie is ${value}`).text).toBe('The cookie is [REDACTED:cookie]');
});

test('a header loses a random value that opens like a stand-in, or stands after a very long one', () => {
  expect(redact(`Cookie: a=${random(40).repeat(500)}; sid=test_${random(24)}`).text).toBe(
    'Cookie: a=[REDACTED:cookie]; sid=[REDACTED:cookie]',
  );
});

test('each secret of a long quoted JSON is found in its place', () => {
  const quoted = (password) =>
    JSON.stringify(JSON.stringify(Array.from({ length: 500 }, (_, id) => ({ id, note: 'a\nb', password }))));
  expect(redact(quoted('hunter2000')).text).toBe(quoted('[REDACTED:secret]'));
});

test('a cookie of any name is a secret by its value, and is then known where it stands bare', () => {
  const hide = createHider(labelledSecrets([{ kind: 'prompt', text: `Cookie: lang=en; _shop=${random(24)}` }]));
  expect(hide(`Try ${random(24)} in en.`)).toBe('Try [REDACTED:cookie] in en.');
});

test.each([
  ["mysql -p'§' shop", 'ab;cd&ef 12', 'password'],
  ['sshpass -p "§" ssh db', 'abcd;efgh', 'password'],
  ["curl -u 'admin:§' localhost", 'ab&cd;efgh', 'password'],
  ['PASSWORD="§" make', 'open the gate', 'secret'],
  ['deploy --token  "§"', `a1;${random(12)}`, 'secret'],
  ['curl -H "Authorization: Bearer §"', `12|${random(40)}`, 'token'],
  ['{"Authorization":"Basic §"}', random(24), 'token'],
  ['{"Cookie":"session=§"}', random(24), 'cookie'],
])("redacts all of a quoted value, also in a call's JSON input: %s", (form, value, kind) => {
  const forms = (inner) => [form.replace('§', inner), JSON.stringify({ command: form.replace('§', inner) })];
  expect(forms(value).map((text) => redact(text).text)).toEqual(forms(`[REDACTED:${kind}]`));
});

test('redacts a private key that is whole, cut short, in a diff or in JSON', () => {
  const pem = generateKeyPairSync('ec', { namedCurve: 'P-256' }).privateKey.export({ type: 'pkcs8', format: 'pem' });
  const forms = [pem, pem.split('\n').slice(0, 3).join('\n'), pem.trim().replace(/^/gm, '+'), JSON.stringify(pem)];
  expect(forms.map((form) => redact(form).text)).toEqual([
    '[REDACTED:privatekey]\n',
    '[REDACTED:privatekey]',
    '+[REDACTED:privatekey]',
    '"[REDACTED:privatekey]\\n"',
  ]);
});

test.each([
  'const token = readToken(request); password: string; apiKey = process.env.API_KEY',
  '{ token: "identifier", maxTokens: 100000, secret: "<your secret>" }',
  'commit 9fceb02d0ae598e95dc970b74767f19372d61af8 and 3f2a9c1e-5b7d-4e80-a1c3-9d4f6b8e2a70',
  'postgres://app:$DB_PASSWORD@db/shop and http://localhost:3000/@scope/name',
  'mysql -u root -p shop --port 3306; mkdir -parents; docker run -u 1000:1000 app; curl -u "$USER:$PASS" localhost',
  'SORT_KEY=created_at SSH_KEY=/home/dev2/keys/id_ed25519 TOKEN_LIMIT=100000 run --token-file ./secrets/v2/token1',
  'line.startsWith("PASSWORD=") || line.startsWith("USER=")',
  'curl -b cookies.txt -H "Cookie: session=$SESSION; theme=dark" -H "Cookie: sid=<your session>"',
  'headers.cookie = "session="+sessionValue+"; a=b"; save(cookie, session_key=current); cookie = session=>session.value',
  'response.set_cookie(key="my_cookie", value=create_access_token(user), samesite="lax")',
  '"cookies": {"url": "https://example.com/cookie-policy", "text": "このサイトは利便性の向上のためにクッキーを使用しています"}',
  'Cookie: sidebar=expanded; residence=Germany',
  'curl -u "$KEY:" https://example.com/charges -d "amount=5"',
  'sh -c "mysql -u root -p" && echo "done"',
  "run('mysql -u root -p', shell='bash')",
  `exec("sshpass -p '" + word + "' ssh " + host); exec("mysql -p" + word + " shop")`,
  '{ password: "Must be 8 or more", passphrase: "Mot de passe", forgotPassword: "Get a new link", password: "Try it again." }',
  'log("Your password: " + shown + " was set"); type = hidden ? "password" : "plain text"',
  'If the password is "too short", say so. Each node is identified by `node id`.',
  'cookie = decodeBase64Sha256Value(raw); cookies.version = "1.2.3-beta.4.build.567"; setCookie("session", "expired")',
  'cookie: /var/run/app2/v1/cookie.txt; git checkout -b fix; commit=9fceb02d0ae598e95dc970b7',
  'Password: `npm run reset-db` prints it, and the password is `git config user.name`. Run with --password `flag`.',
  `it("fails with password 'short'", () => {}); // Log in with password "reset" link`,
  '{ confirmPassword: "Once more here", newPassword: "Set a new one", password: "Type it again" }',
  'password: "text not null unique", and the password is "stored in Vault"',
  '"cookie": "0.7.2-canary.20240918", tough-cookie: 4.1.3-beta.20240101',
  'cookie: src/v2/auth/cookie-jar2.ts',
  'The cookie is HMAC-SHA256-signed. The cookie is base64url-encoded-v2',
  'cookie = sha256HexDigest2024Value',
  'cookiecutter template=3f2a9c1d8e7b6a5f4e3d2c1b0a9f8e7d6c5b4a39',
  'Fixed cookie commit=3f2a9c1d8e7b6a5f4e3d2c1b0a9f8e7d6c5b4a39',
  'the task-with-a-long-name-that-goes-on-and-on; the password is required',
])('leaves alone %s', (text) => {
  expect(findSecrets(text)).toEqual([]);
});

test('gives each secret once, with its place in the original', () => {
  expect(findSecrets(`token="${github}" é ${github}`)).toEqual([
    { start: 7, end: 47, kind: 'github' },
    { start: 51, end: 91, kind: 'github' },
  ]);
});

test.each([
  ['a reset from tput', '\u001b(B\u001b[m'],
  ['a cursor code', '\u001b[?25l'],
  ['a link', '\u001b]8;;\u0007'],
  ['a carriage return', '\r'],
  ['a change of direction', '\u202c'],
])('finds a secret behind or around %s, which is taken out before the text is shown', (_name, code) => {
  const texts = [`${code}${github}`, `${github.slice(0, 9)}${code}${github.slice(9)}`, `PGPASSWORD${code}=swordfish`];
  expect(texts.map((text) => plainText(redact(text).text))).toEqual([
    '[REDACTED:github]',
    '[REDACTED:github]',
    'PGPASSWORD=[REDACTED:secret]',
  ]);
});

test.each([
  ['What is the minimum password length?', 'twelve'],
  ['What is the name of the token?', 'authToken2'],
  ['What is the API key?', 'config/keys.yml'],
  ['What is the API key?', 'STRIPE_KEY'],
  ['What is the password?', 'skip'],
  ['What is the password?', 'ask the admin'],
  ['What is the password?', '`pass show db`'],
  ['Do you have a token?', 'revert'],
  ['I need a token for this. Which environment is it?', 'staging2'],
  ['Users now enter a password on signup.', 'commit'],
])('the answer to %j is no secret: %s', (question, answer) => {
  expect([...labelledSecrets([reply(question), prompt(answer)])]).toEqual([]);
});

test('a password that is a word is hidden as the answer, and stays as a word', () => {
  const hide = createHider(labelledSecrets([reply('What is the password?'), prompt('postgres')]));
  expect(['postgres', 'Start postgres first.'].map(hide)).toEqual(['[REDACTED:credential]', 'Start postgres first.']);
});

test("an export's survey learns a password from the question before it", () => {
  const survey = new SecretSurvey();
  for (const event of history(reply('What is your sudo password?'), prompt('hunter2'))) survey.observe(event);
  expect(survey.previews()).toEqual([{ kind: 'credential', seq: 1, before: '', after: '' }]);
  expect(createRedactor(survey.known)('echo hunter2 | sudo -S ls')).toBe('echo [REDACTED:credential] | sudo -S ls');
});
