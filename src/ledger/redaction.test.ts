// What of a command or a note is stored. In each line, ⟦ and ⟧ enclose all that must be blanked, and no more.

import { expect, test } from "bun:test";
import { cleanText } from "./privacy.ts";

test.each([
  "cargo test auth::login token::refresh",
  "npm run test:auth:unit",
  "pytest --maxfail=1 tests/test_token.py::TestAuth::test_oauth2_password[case1]",
  "mvn test -Dtest=OAuth2PasswordTest#rejects -Ddb.user=root",
  "go test ./internal/auth/... -run TestSha256Base64Url2Token -count=1",
  "DB=pg NODE_ENV=test PYTHONPATH=src/python311 TOXENV=py311 pytest -p no:cacheprovider",
  "rspec spec/models/password_spec.rb:12",
  "jest --no-auth src/auth.test.ts -t password",
  'dotnet test --filter "FullyQualifiedName=Shop.Auth.Login2Tests"',
  "docker run -u 1000:1000 -p 8080:80 app make test",
  "make test TOKEN=⟦plain⟧ DB_PASS=⟦'a b'⟧ STRIPE=⟦hunter⟧ PGPASSWORD=⟦password⟧",
  "mvn test -Dspring.datasource.password=⟦root⟧",
  "$env:API_KEY = ⟦'abc'⟧",
  "jest --api-key ⟦abc⟧ --password=⟦def⟧ --bail",
  "DATABASE_URL=postgres://⟦me:pw⟧@host/x pytest",
  'dotnet test -e "Server=db;User Id=sa;Password=⟦sa⟧;Pooling=true"',
  'pytest --dsn "host=db password=⟦pw⟧ dbname=shop"',
  "pytest --db jdbc:mysql://db/shop?user=me&password=⟦pw⟧&ssl=true",
  "make test && mysql -u root -p⟦hunter⟧ shop",
  "make test DB=app:⟦hunter⟧@tcp(db)/shop",
  "curl -u ⟦me:pw⟧ https://⟦me:pw⟧@host/x",
  'curl -H "X-Api-Key: ⟦abc⟧" -H Cookie:⟦id=1⟧ -H "Accept: text/html"',
  `curl -d '{"password": ⟦"abc"⟧`,
  "Authorization: Bearer ⟦abc⟧",
  "the password: ⟦letmein⟧ is wrong",
  "deploy ⟦Zq9x7Lm2Np4Qr8St1UvZq9x7⟧",
])("%s", (marked) => {
  expect(cleanText(marked.replace(/[⟦⟧]/g, ""))).toBe(marked.replace(/⟦[^⟧]*⟧/g, "***"));
});

test("only the first line is stored", () => expect(cleanText("first line\nsecond")).toBe("first line"));
