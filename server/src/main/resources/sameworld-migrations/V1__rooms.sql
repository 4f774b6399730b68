CREATE TABLE sameworld_layout (version INTEGER NOT NULL, probe ${bytes});

-- A deleted room keeps its line, so that its incarnations are never given again.
CREATE TABLE sameworld_rooms (
    id ${generatedKey}, game ${bytes} NOT NULL, name ${bytes} NOT NULL,
    incarnation BIGINT NOT NULL, revision BIGINT NOT NULL, present BIGINT NOT NULL,
    UNIQUE (game, name));

CREATE TABLE sameworld_rows (
    room BIGINT NOT NULL, grp ${bytes} NOT NULL, id BIGINT NOT NULL, part ${bytes} NOT NULL, bytes ${bytes} NOT NULL,
    PRIMARY KEY (room, grp, id, part)) ${rowOptions};

INSERT INTO sameworld_layout (version) VALUES (1);
