rootProject.name = "{{name}}"
include("shared", "server", "client")

dependencyResolutionManagement {
    repositories {
        mavenLocal { content { includeGroup("dev.sameworld") } }
        mavenCentral()
    }
}
