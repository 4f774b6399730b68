package dev.sameworld.internal.game;

import dev.sameworld.Player;
import dev.sameworld.internal.form.Form;
import dev.sameworld.internal.form.Forms;
import dev.sameworld.internal.form.RecordForm;
import java.util.List;

/** The value of {@code $players}, which tells the host who is in the room. Both lists are in the order in which they came. */
public record Attendance(List<Player> players, List<Player> dropped) {
    @SuppressWarnings("unchecked")
    static final Form FORM = new RecordForm(
            Attendance.class,
            List.of(
                    new RecordForm.Field("players", Forms.list(Forms.PLAYER), value -> ((Attendance) value).players),
                    new RecordForm.Field("dropped", Forms.list(Forms.PLAYER), value -> ((Attendance) value).dropped)),
            values -> new Attendance((List<Player>) values[0], (List<Player>) values[1]),
            false);
}
