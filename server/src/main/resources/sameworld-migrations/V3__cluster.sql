-- One line, which names the cluster that uses this database. Its members raise the beat.
CREATE TABLE sameworld_cluster (id BIGINT NOT NULL, beat BIGINT NOT NULL);

INSERT INTO sameworld_cluster (id, beat) VALUES (0, 0);

UPDATE sameworld_layout SET version = 3;
