-- A dump of the mcp-approvals.db that version 0.1.0 wrote: two grants, and a request that is open.
BEGIN TRANSACTION;
CREATE TABLE events (number INTEGER PRIMARY KEY AUTOINCREMENT, request_id TEXT NOT NULL, resolves INTEGER NOT NULL);
INSERT INTO "events" VALUES(1,'db006c0bd4ece99f',0);
INSERT INTO "events" VALUES(2,'db006c0bd4ece99f',1);
INSERT INTO "events" VALUES(3,'eb431291aca36885',0);
INSERT INTO "events" VALUES(4,'eb431291aca36885',1);
INSERT INTO "events" VALUES(5,'e9cce3da0ebf4a7e',0);
CREATE TABLE grants (server TEXT NOT NULL, tool TEXT NOT NULL, fingerprint TEXT NOT NULL, PRIMARY KEY (server, tool));
INSERT INTO "grants" VALUES('chats','conversations_list','7ddeba84e7ffcd5b007d4a33742f4293b3da438da6244ef2d082a2fe1e657585');
INSERT INTO "grants" VALUES('chats','channels_list','7ddeba84e7ffcd5b007d4a33742f4293b3da438da6244ef2d082a2fe1e657585');
CREATE TABLE requests (
        id TEXT PRIMARY KEY, request TEXT NOT NULL, created_at REAL NOT NULL, expires_at REAL NOT NULL,
        lease_until REAL NOT NULL, decision TEXT, content TEXT);
INSERT INTO "requests" VALUES('db006c0bd4ece99f','{"server":"chats","tool":"conversations_list","fingerprint":"7ddeba84e7ffcd5b007d4a33742f4293b3da438da6244ef2d082a2fe1e657585","description":"a call of \"conversations_list\" on MCP server ''chats''","details":{"limit":5}}',1.79855214209041190144e+09,1.79855244209041213992e+09,1.79855215209041213991e+09,'allow-always',NULL);
INSERT INTO "requests" VALUES('eb431291aca36885','{"server":"chats","tool":"channels_list","fingerprint":"7ddeba84e7ffcd5b007d4a33742f4293b3da438da6244ef2d082a2fe1e657585","description":"a call of \"channels_list\" on MCP server ''chats''","details":{"limit":5}}',1.79855214214638733862e+09,1.79855244214638757709e+09,1.79855215214638757708e+09,'allow-always',NULL);
INSERT INTO "requests" VALUES('e9cce3da0ebf4a7e','{"server":"chats","tool":"events_poll","fingerprint":"7ddeba84e7ffcd5b007d4a33742f4293b3da438da6244ef2d082a2fe1e657585","description":"a call of \"events_poll\" on MCP server ''chats''","details":{"limit":5}}',1.79855214220673918727e+09,1.79855244220673942561e+09,1.7985521522067394256e+09,NULL,NULL);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('events',5);
COMMIT;
PRAGMA user_version = 1;
