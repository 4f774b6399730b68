-- The address of the member that raised the beat last, through which any node can join.
ALTER TABLE sameworld_cluster ADD COLUMN member ${bytes} NOT NULL DEFAULT '';

UPDATE sameworld_layout SET version = 4;
