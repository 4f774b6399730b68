package dev.sameworld.testkit;

import dev.sameworld.Game;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.NotSerializableException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.util.regex.Pattern;

/** Loads a game's classes a second time, so that their static fields and their enums' hash codes are those of a new process. */
final class FreshClasses extends ClassLoader {
    /** What the engine and a game must have in common to work together. */
    private static final Pattern SHARED = Pattern.compile("dev\\.sameworld\\.([^.]+|internal\\..*)|org\\.slf4j\\..*|"
            + Pattern.quote(Determinism.Source.class.getName()));

    private FreshClasses(ClassLoader original) {
        super("fresh", original);
    }

    /** Serialization is the one way to name a lambda to another loader. */
    static Game load(Determinism.Source source) {
        ClassLoader loader = new FreshClasses(source.getClass().getClassLoader());
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(source);
            out.flush();
            try (ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())) {
                @Override
                protected Class<?> resolveClass(ObjectStreamClass type) throws IOException, ClassNotFoundException {
                    try {
                        return Class.forName(type.getName(), false, loader);
                    } catch (ClassNotFoundException primitive) {
                        return super.resolveClass(type);
                    }
                }
            }) {
                return ((Determinism.Source) in.readObject()).get();
            }
        } catch (NotSerializableException e) {
            throw new IllegalArgumentException(
                    "the lambda that gives the game captures a " + e.getMessage()
                            + "; build the game inside it, or read a static field, as in () -> MyGame.GAME",
                    e);
        } catch (IOException | ClassNotFoundException e) {
            throw new IllegalStateException("the game's classes could not be loaded a second time: " + e, e);
        }
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        synchronized (getClassLoadingLock(name)) {
            Class<?> known = findLoadedClass(name);
            if (known != null) {
                return known;
            }
            Class<?> original = getParent().loadClass(name);
            ClassLoader owner = original.getClassLoader();
            return owner == null
                            || owner == getPlatformClassLoader()
                            || SHARED.matcher(name).matches()
                    ? original
                    : copyOf(original);
        }
    }

    private Class<?> copyOf(Class<?> original) throws ClassNotFoundException {
        String name = original.getName();
        try (InputStream file = original.getResourceAsStream("/" + name.replace('.', '/') + ".class")) {
            if (file == null) {
                return original;
            }
            byte[] code = file.readAllBytes();
            return defineClass(name, code, 0, code.length, original.getProtectionDomain());
        } catch (IOException e) {
            throw new ClassNotFoundException(name, e);
        }
    }
}
