PRAGMA user_version = 3;
BEGIN TRANSACTION;
CREATE TABLE decisions (
        assignment TEXT NOT NULL, submission TEXT NOT NULL, part TEXT NOT NULL,
        digest TEXT NOT NULL, points REAL, correction TEXT NOT NULL, comment TEXT NOT NULL,
        marker TEXT NOT NULL, at TEXT NOT NULL, automatic TEXT NOT NULL, before TEXT NOT NULL,
        counts INTEGER NOT NULL, id INTEGER PRIMARY KEY
    , keys TEXT NOT NULL DEFAULT '[]', statement TEXT NOT NULL DEFAULT '', items TEXT NOT NULL DEFAULT '[]', adjustment REAL NOT NULL DEFAULT 0, undoes INTEGER);
INSERT INTO "decisions" VALUES('quiz','rushed','q1.slope','515f0472bac67182',NULL,'2x','','marker','2026-12-27T06:36:30+00:00','unreadable (of 2)','unreadable, 0',1,1,'["any-case:rushed", "any-case:rushed.md", "email:rushed@example.edu", "file:rushed", "file:rushed.md", "roster:1002"]','1bc9f9f2f2db073d','[]',0.0,NULL);
INSERT INTO "decisions" VALUES('quiz','rushed','q1.value','3c62712717042101',0.5,'','Nearly.','marker','2026-12-27T06:36:30+00:00','wrong (of 1)','wrong, 0',1,2,'["any-case:rushed", "any-case:rushed.md", "email:rushed@example.edu", "file:rushed", "file:rushed.md", "roster:1002"]','1bc9f9f2f2db073d','[]',0.0,NULL);
INSERT INTO "decisions" VALUES('quiz','rushed','q1.slope','515f0472bac67182',1.5,'2x','','first','2026-12-31T08:56:51.004628+00:00','unreadable (of 2)','correct, 2',1,3,'["any-case:rushed", "any-case:rushed.md", "email:rushed@example.edu", "file:rushed", "file:rushed.md", "roster:1002"]','1bc9f9f2f2db073d','[{"id": 1, "worth": -0.5, "earned": -0.5}]',2.0,NULL);
INSERT INTO "decisions" VALUES('quiz','rushed','q1.slope','515f0472bac67182',2.0,'2x','','second','2026-12-31T08:56:51.047891+00:00','unreadable (of 2)','partial, 1.5',1,4,'["any-case:rushed", "any-case:rushed.md", "email:rushed@example.edu", "file:rushed", "file:rushed.md", "roster:1002"]','1bc9f9f2f2db073d','[]',0.0,NULL);
INSERT INTO "decisions" VALUES('quiz','rushed','q1.slope','515f0472bac67182',NULL,'','','second','2026-12-31T08:56:51.080004+00:00','unreadable (of 2)','correct, 2',1,5,'["any-case:rushed", "any-case:rushed.md", "email:rushed@example.edu", "file:rushed", "file:rushed.md", "roster:1002"]','1bc9f9f2f2db073d','[]',0.0,4);
INSERT INTO "decisions" VALUES('quiz','rushed','q1.value','3c62712717042101',NULL,'','','first','2026-12-31T08:56:51.165774+00:00','wrong (of 1)','partial, 0.5',1,6,'["any-case:rushed", "any-case:rushed.md", "email:rushed@example.edu", "file:rushed", "file:rushed.md", "roster:1002"]','1bc9f9f2f2db073d','[]',0.0,2);
CREATE TABLE rulings (
        assignment TEXT NOT NULL, part TEXT NOT NULL, statement TEXT NOT NULL, kind TEXT NOT NULL,
        content TEXT NOT NULL, marker TEXT NOT NULL, at TEXT NOT NULL, undoes INTEGER, id INTEGER PRIMARY KEY
    );
INSERT INTO "rulings" VALUES('quiz','q1.slope','1bc9f9f2f2db073d','rubric','[{"id": 1, "criterion": "Leaves a bracket open.", "points": -0.5, "authored": null}]','first','2026-12-31T08:56:50.959519+00:00',NULL,1);
INSERT INTO "rulings" VALUES('quiz','q1.slope','1bc9f9f2f2db073d','rubric','[{"id": 1, "criterion": "Leaves a bracket open.", "points": -0.25, "authored": null}]','second','2026-12-31T08:56:51.134010+00:00',NULL,2);
INSERT INTO "rulings" VALUES('quiz','q1.value','1bc9f9f2f2db073d','key','8','first','2026-12-31T08:56:51.174904+00:00',NULL,3);
INSERT INTO "rulings" VALUES('quiz','q1.convex','1bc9f9f2f2db073d','dropped','','first','2026-12-31T08:56:51.203373+00:00',NULL,4);
INSERT INTO "rulings" VALUES('quiz','q1.convex','1bc9f9f2f2db073d','withdrawal','','first','2026-12-31T08:56:51.216249+00:00',4,5);
COMMIT;
