package dev.sameworld.internal.edit;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("edges")
class UndoHistoryTest {
    private static UndoHistory.Step stepOf(int entities) {
        return new UndoHistory.Step(
                new Edit(Collections.nCopies(entities, new Edit.Entry(2, Edit.Action.CHANGE, List.of()))));
    }

    /** Only a game that raises maxEditEntities can have such a step. */
    @Test
    void stepOfTooManyEntitiesIsKeptUntilAnotherComes() {
        UndoHistory history = new UndoHistory();
        UndoHistory.Step huge = stepOf(500_001);
        UndoHistory.Step small = stepOf(1);

        history.add(huge);
        assertThat(history.next(true)).isSameAs(huge);

        history.add(small);
        history.forget(small);
        assertThat(history.next(true)).isNull();
    }
}
