package dev.sameworld.server.internal.store;

import java.sql.Connection;
import java.sql.SQLException;

/** All that differs between the databases, once they are open. */
interface Dialect extends AutoCloseable {
    /** Starts a transaction that sees one moment throughout. */
    String beginRead();

    String beginWrite();

    default Sql.Returning returning() {
        return Sql::returnOneByOne;
    }

    /** Writes its one parameter where nothing reads it. */
    default String probe() {
        return "UPDATE sameworld_layout SET probe = ?";
    }

    Trouble classify(SQLException error);

    /** Whether one room's statements could have caused this, so that the others deserve a try without them. */
    boolean mayBeOneRoom(Trouble trouble);

    /** For the rest of the transaction, where rooms have locks of their own. */
    default void waitBrieflyForLocks(Connection connection) throws SQLException {}

    /** Throws if a commit would be lost, though the database would accept it. */
    default void beforeCommit() {}

    /** Housekeeping, outside any transaction. */
    default void afterWrite(Connection connection, boolean committed) throws SQLException {}

    /** Checks the database's own structure, where it has a way to. */
    default void verify(Connection connection) throws SQLException {}

    @Override
    default void close() {}
}
