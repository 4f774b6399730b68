package dev.sameworld.internal.game;

import dev.sameworld.internal.form.Form;
import dev.sameworld.internal.form.Forms;
import dev.sameworld.internal.form.RecordForm;
import java.util.List;

/** All that a simulation needs beside its components. Order, randomness and ids follow from these alone. */
public record StepState(long step, long seed, long nextId) {
    /** Above every id that a room gives out, and below players' ids and clients' stand-ins. */
    public static final long FIRST_ID = 1L << 50;

    public static final Form FORM = new RecordForm(
            StepState.class,
            List.of(
                    new RecordForm.Field("step", Forms.LONG, value -> ((StepState) value).step),
                    new RecordForm.Field("seed", Forms.LONG, value -> ((StepState) value).seed),
                    new RecordForm.Field("nextId", Forms.LONG, value -> ((StepState) value).nextId)),
            values -> new StepState((Long) values[0], (Long) values[1], (Long) values[2]),
            false);

    public StepState plus(long steps, long ids) {
        return new StepState(step + steps, seed, nextId + ids);
    }
}
