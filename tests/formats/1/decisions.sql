PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE decisions (
        assignment TEXT NOT NULL, submission TEXT NOT NULL, part TEXT NOT NULL,
        digest TEXT NOT NULL, points REAL, correction TEXT NOT NULL, comment TEXT NOT NULL,
        marker TEXT NOT NULL, at TEXT NOT NULL, automatic TEXT NOT NULL, before TEXT NOT NULL,
        counts INTEGER NOT NULL, id INTEGER PRIMARY KEY
    );
INSERT INTO "decisions" VALUES('quiz','rushed','q1.slope','515f0472bac67182',NULL,'2x','','marker','2026-12-26T08:48:15+00:00','unreadable (of 2)','unreadable, 0',1,1);
INSERT INTO "decisions" VALUES('quiz','rushed','q1.value','3c62712717042101',0.5,'','Nearly.','marker','2026-12-26T08:48:15+00:00','wrong (of 1)','wrong, 0',1,2);
COMMIT;
