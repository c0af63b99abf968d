PRAGMA user_version = 2;
BEGIN TRANSACTION;
CREATE TABLE decisions (
        assignment TEXT NOT NULL, submission TEXT NOT NULL, part TEXT NOT NULL,
        digest TEXT NOT NULL, points REAL, correction TEXT NOT NULL, comment TEXT NOT NULL,
        marker TEXT NOT NULL, at TEXT NOT NULL, automatic TEXT NOT NULL, before TEXT NOT NULL,
        counts INTEGER NOT NULL, id INTEGER PRIMARY KEY
    , keys TEXT NOT NULL DEFAULT '[]', statement TEXT NOT NULL DEFAULT '');
INSERT INTO "decisions" VALUES('quiz','rushed','q1.slope','515f0472bac67182',NULL,'2x','','marker','2026-12-27T06:36:30+00:00','unreadable (of 2)','unreadable, 0',1,1,'["any-case:rushed", "any-case:rushed.md", "email:rushed@example.edu", "file:rushed", "file:rushed.md", "roster:1002"]','1bc9f9f2f2db073d');
INSERT INTO "decisions" VALUES('quiz','rushed','q1.value','3c62712717042101',0.5,'','Nearly.','marker','2026-12-27T06:36:30+00:00','wrong (of 1)','wrong, 0',1,2,'["any-case:rushed", "any-case:rushed.md", "email:rushed@example.edu", "file:rushed", "file:rushed.md", "roster:1002"]','1bc9f9f2f2db073d');
COMMIT;
