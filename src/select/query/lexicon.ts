// General English and programming vocabulary: how people say what code calls something else.

/** Words that frame a question and say nothing about its subject. */
export const QUESTION_WORDS = `about above actually after again all almost along already also although always am among
  another any anything anyway appear around aren away back because become before behind being below between both cannot
  code codebase come configured couldn currently definition defined didn doesn doing don done down during each eg either enough etc
  even eventually ever every everything exactly explain find first from further get give go goes going got happen hello
  here hi however ie implementation implemented instead into isn itself just keep kind know let like ll logic look lot
  made make many maybe me mean more most much need never no nor not now off once one only onto other out over own part
  piece place please put quite rather re reach really repo repository responsible same say see seem show since some somehow
  someone something still sure take tell thank thing think though through thus too toward try turn under until up upon use
  used using ve very via want wasn way well whether while whole within without won work wouldn yet`;

/** Inflections that the stemmer cannot undo; the base form comes first. */
export const IRREGULAR_FORMS = `begin began begun, bind bound, break broke broken, build built, catch caught,
  child children, choose chose chosen, draw drawn drew, feed fed, find found, freeze froze frozen, give gave given,
  grow grew grown, hide hid hidden, hold held, index indices, keep kept, leaf leaves, lose lost, matrix matrices,
  override overridden, overwrite overwritten, rebuild rebuilt, rewrite rewritten, run ran, see seen, send sent,
  shrink shrunk, sleep slept, spend spent, steal stole stolen, stick stuck, take took taken, tear torn,
  throw threw thrown, vertex vertices, wake woke woken, write wrote written, analyze analysis analyse, die dead,
  fail failure, succeed success, resolve resolution, describe description, subscribe subscription, expand expansion,
  decide decision, receive reception, apply application, verify verification, notify notification, modify modification,
  classify classification, simplify simplification, convert conversion, define definition, compare comparison,
  respond response, extend extension, suspend suspension, divide division, multiply multiplication, add addition,
  consume consumption, recover recovery, discover discovery, deliver delivery, expire expiry, unify unification`;

/** Spellings of one word: the full form and its customary short ones. */
export const ABBREVIATIONS = `absolute abs, acknowledge ack, address addr, allocate alloc, application app,
  argument arg, array arr, assign asgn, associated assoc, asynchronous async, attribute attr, authenticate auth authn,
  authorize auth authz, auxiliary aux, average avg, background bg, binary bin, block blk, boolean bool, buffer buf,
  button btn, calculate calc, callback cb, capacity cap, certificate cert, channel chan, character char, class cls,
  coefficient coeff, color colour, column col, command cmd, compare cmp, component comp, concatenate concat,
  condition cond, configuration config cfg conf, connection conn, constant const, constructor ctor, context ctx cx,
  control ctrl, convert conv, coordinate coord, count cnt, current cur curr, database db, debug dbg, declaration decl,
  decrement dec decr, delete del, delimiter delim, denominator denom, dependency dep deps, dereference deref,
  derivative deriv diff, descriptor desc fd, destination dest dst, development dev, diagnostic diag, dictionary dict,
  difference diff, dimension dim, directory dir folder, distribution dist, document doc, documentation doc docs,
  duplicate dup, deduplicate dedup dedupe, dynamic dyn, element el elem, enumeration enum, environment env, equal eq,
  error err, evaluate eval, event evt, exception exc, execute exec, expression expr exp, extension ext, format fmt,
  frequency freq, function func fun, generate gen, header hdr, hexadecimal hex, identifier id ident, image img,
  implementation impl, increment inc incr, index idx, information info, initialize init initialise, instance inst,
  instruction instr, integer int, interface iface, iterator iter, keyword kw kwargs, language lang,
  length len, library lib, literal lit, location loc, manager mgr, maximum max, memory mem, message msg,
  metadata meta, millisecond ms millis, minimum min, module mod, multiply mul, namespace ns, negative neg,
  normalize norm normalise, number num, object obj, operation op ops, operator op, optimize opt optimise, option opt,
  original orig, package pkg, packet pkt, parameter param, parenthesis paren parentheses, password passwd pwd,
  pattern pat, permission perm, pointer ptr, polynomial poly, position pos, power pow, predicate pred, previous prev,
  procedure proc, process proc, production prod, property prop, protocol proto, random rand, receive recv rx,
  reference ref, regex regexp, repository repo, representation repr, request req, response res resp, result res,
  return ret, second sec, semaphore sem, separator sep, sequence seq, serialize ser serialise, server srv, service svc,
  signature sig, socket sock, source src, specification spec, standard std, statement stmt, statistics stats,
  string str, structure struct, substitute subst subs, symbol sym, synchronize sync, system sys, table tbl,
  template tmpl tpl, temporary tmp temp, text txt, timestamp ts, transaction tx txn, type ty typ,
  utility util, value val, vector vec, version ver, visibility vis, warning warn`;

/** Words that often stand for each other. A word may be in several groups. */
export const SYNONYMS = `create make build construct new, delete remove erase drop discard, add insert append push,
  get fetch retrieve read load, find search lookup locate, choose select pick decide determine, resolve lookup determine,
  check validate verify ensure assert, start begin launch spawn, run execute invoke call, stop halt terminate kill shutdown,
  cancel abort interrupt, close shutdown dispose release, finish complete end finalize done, clean cleanup clear purge reset,
  destroy teardown dispose cleanup, setup initialize prepare bootstrap, save store persist write, send emit dispatch publish,
  trigger fire emit notify, listen subscribe observe watch, listener handler callback hook, change modify update mutate edit,
  convert transform translate map, convert cast coerce, encode serialize marshal dump, decode deserialize unmarshal parse,
  print write output display render, show display render, format pretty stringify, error exception failure fault,
  throw raise, crash panic abort, catch recover rescue, skip ignore exclude omit filter, allow permit enable accept,
  reject deny refuse forbid disallow, prevent avoid guard protect, limit max cap bound threshold, size length count,
  big large huge, small tiny short, merge combine join concat, split divide separate partition, copy clone duplicate,
  replace substitute swap rewrite, sort order rank, compare diff equal, same equal identical, cache memoize remember,
  reuse pool recycle cache, wait block sleep await, pause suspend park, resume wake continue, delay defer postpone lazy,
  timeout deadline expire, retry attempt backoff, lock mutex, acquire obtain take, free release deallocate,
  queue enqueue schedule, task job work, parallel concurrent, walk traverse visit iterate, loop cycle circular recursive,
  parent ancestor, child descendant nested, superclass base parent inherit, subclass derived extend, list array slice vector,
  map dictionary hash table, field property attribute member, argument parameter, function method, option setting config flag,
  default fallback, missing absent unknown undefined, empty blank, null nil none, invalid illegal malformed bad,
  prefix leading, suffix trailing, trim strip, whitespace space indent, newline eol terminator, escape quote sanitize,
  normalize canonical clean, compute calculate evaluate derive, guess infer detect sniff heuristic, collect gather accumulate,
  register install attach mount, unregister detach unmount, wrap decorate, unwrap extract, expand grow resize,
  shrink truncate shorten, hide mask redact, token lexeme, tokenize lex scan, generate emit produce, url uri link,
  route endpoint path, middleware interceptor filter, body payload content, reply response answer, login signin authenticate,
  credential password secret, hash digest checksum fingerprint, compress zip deflate, decompress unzip inflate,
  log trace record, report diagnostic warn, stale outdated dirty invalidate, refresh reload, undo rollback revert restore,
  flush drain, chunk batch block segment, position offset location, range span interval, old previous legacy,
  unique distinct deduplicate, suggest hint propose recommend, match test satisfy, contain include has, forward proxy delegate,
  instantiate construct create, annotation decorator attribute, plugin extension addon, scope namespace context`;
