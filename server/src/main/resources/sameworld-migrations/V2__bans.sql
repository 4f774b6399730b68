-- A ban with no end has 0 for it.
CREATE TABLE sameworld_bans (
    subject ${bytes} NOT NULL PRIMARY KEY, reason ${bytes} NOT NULL,
    since_millis BIGINT NOT NULL, until_millis BIGINT NOT NULL);

UPDATE sameworld_layout SET version = 2;
