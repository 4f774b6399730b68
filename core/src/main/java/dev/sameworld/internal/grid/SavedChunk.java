package dev.sameworld.internal.grid;

import dev.sameworld.Bytes;
import dev.sameworld.internal.form.Form;
import dev.sameworld.internal.form.Forms;
import dev.sameworld.internal.form.RecordForm;
import java.util.List;
import java.util.function.Supplier;

/** An edited chunk on its way to or from a save. It is compressed where it is written, off the room's thread. */
public final class SavedChunk {
    public static final Form FORM = new RecordForm(
            SavedChunk.class,
            List.of(new RecordForm.Field(
                    "cells", Forms.BYTES, saved -> Bytes.copyOf(((SavedChunk) saved).packed.get()))),
            values -> new SavedChunk(((Bytes) values[0])::toArray),
            false);

    private final Supplier<byte[]> packed;

    public SavedChunk(Supplier<byte[]> packed) {
        this.packed = packed;
    }

    public Cells unpack(GridShape shape, long id) {
        return WholeChunks.unpack(shape, id, packed.get());
    }
}
