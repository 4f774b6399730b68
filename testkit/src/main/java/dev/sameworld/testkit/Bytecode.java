package dev.sameworld.testkit;

import static java.util.stream.Collectors.joining;

import com.tngtech.archunit.core.domain.AccessTarget;
import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaFieldAccess;
import com.tngtech.archunit.core.domain.JavaMember;
import com.tngtech.archunit.core.domain.JavaType;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Questions about accesses: calls, method references, and reads and writes of fields. ArchUnit knows their lines, but not their operands. */
final class Bytecode {
    private Bytecode() {}

    static Stream<JavaAccess<?>> accesses(Collection<JavaClass> classes) {
        return classes.stream().flatMap(type -> type.getAccessesFromSelf().stream());
    }

    /** Describes each access that matches. */
    static Function<Collection<JavaClass>, Stream<String>> calls(String... signatures) {
        Predicate<JavaAccess<?>> matches = matching(signatures);
        return classes -> accesses(classes).filter(matches).map(JavaAccess::getDescription);
    }

    /** Each pattern is for a name such as {@code java.util.Random.<init>(long)}. */
    static Predicate<JavaAccess<?>> matching(String... signatures) {
        Pattern pattern = Pattern.compile(String.join("|", signatures));
        return access -> pattern.matcher(access.getTargetOwner().getName() + "." + access.getName()
                        + parameters(access).stream().map(JavaClass::getName).collect(joining(",", "(", ")")))
                .matches();
    }

    static List<JavaClass> parameters(JavaAccess<?> access) {
        return access.getTarget() instanceof AccessTarget.CodeUnitAccessTarget code
                ? code.getRawParameterTypes()
                : List.of();
    }

    static Optional<JavaMember> member(JavaAccess<?> access) {
        return access.getTarget().resolveMember().map(JavaMember.class::cast);
    }

    static boolean constructs(JavaAccess<?> access) {
        return access.getName().equals("<init>");
    }

    static boolean assigns(JavaAccess<?> access) {
        return access instanceof JavaFieldAccess field && field.getAccessType() == JavaFieldAccess.AccessType.SET;
    }

    /** The type of the value that the access gives. A write gives none. */
    static Optional<JavaType> result(JavaAccess<?> access) {
        if (constructs(access)) {
            return Optional.of(access.getTargetOwner());
        } else if (access.getTarget() instanceof AccessTarget.CodeUnitAccessTarget code) {
            return Optional.of(code.getReturnType());
        }
        return access instanceof JavaFieldAccess field && !assigns(field)
                ? Optional.of(field.getTarget().getType())
                : Optional.empty();
    }

    /** The other accesses on its line, from which its operands most likely come. */
    static Stream<JavaAccess<?>> beside(JavaAccess<?> access) {
        return access.getOrigin().getAccessesFromSelf().stream()
                .filter(other -> other != access && other.getLineNumber() == access.getLineNumber());
    }
}
