package dev.sameworld.internal.type;

/** A bad declaration, value or match. It gathers the path to its field as it leaves each enclosing type. */
public final class FieldError extends IllegalArgumentException {
    private final String problem;
    private String path = "";

    /** The problem completes a sentence whose subject is the field. */
    public FieldError(String problem) {
        this.problem = problem;
    }

    public FieldError inField(String name) {
        return in("." + name);
    }

    public FieldError in(String step) {
        path = step + path;
        return this;
    }

    public String path() {
        return path;
    }

    @Override
    public String getMessage() {
        return (path.isEmpty() ? "the value" : path) + " " + problem;
    }
}
