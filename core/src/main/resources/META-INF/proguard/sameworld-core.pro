# A game's types are read by reflection, and go by their names on the wire and in saves.
-keepattributes AnnotationDefault,EnclosingMethod,InnerClasses,MethodParameters,Record,RuntimeVisibleAnnotations,RuntimeVisibleTypeAnnotations,Signature
-keep @interface dev.sameworld.* { *; }
-keep class kotlin.Metadata { *; }

# Nothing marks a class as a game's, so these keep all records, data classes, data objects and enums but the usual libraries'.
# They keep unused ones too: code may never touch the items of a list that it is sent.
-keep class !android.**,!androidx.**,!com.google.**,!kotlin.**,!kotlinx.**,!okhttp3.**,!okio.**,** extends java.lang.Record {
    !static <fields>;
    <init>(...);
}
-keepclasseswithmembers class !android.**,!androidx.**,!com.google.**,!kotlin.**,!kotlinx.**,!okhttp3.**,!okio.**,** {
    *** component1*();
    <fields>;
    <init>(...);
}
-keepclasseswithmembers @kotlin.Metadata class !android.**,!androidx.**,!com.google.**,!kotlin.**,!kotlinx.**,!okhttp3.**,!okio.**,** {
    public static final ** INSTANCE;
    public int hashCode();
    public java.lang.String toString();
}
-keep enum !android.**,!androidx.**,!com.google.**,!kotlin.**,!kotlinx.**,!okhttp3.**,!okio.**,** {
    public static **[] values();
}
-keep class dev.sameworld.Bytes

# These run only on a JVM.
-keepclassmembers class dev.sameworld.internal.form.Shortcuts {
    static boolean *(...);
}
-dontwarn java.lang.reflect.AnnotatedParameterizedType,java.lang.reflect.AnnotatedType,java.lang.reflect.RecordComponent
-dontwarn java.lang.StackWalker,java.lang.StackWalker$StackFrame
