package dev.sameworld.bench.measure;

import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;

/** Checks of a benchmark's options. */
public final class Arguments {
    private Arguments() {}

    public static void requireWithin(CommandSpec spec, String option, Number value, Number least, Number most) {
        if (!(value.doubleValue() >= least.doubleValue() && value.doubleValue() <= most.doubleValue())) {
            throw new ParameterException(
                    spec.commandLine(), option + " is from " + least + " to " + most + ", not " + value);
        }
    }
}
