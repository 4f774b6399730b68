<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.sameworld</groupId>
    <artifactId>sameworld-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>sameworld-zstd</artifactId>
  <name>Sameworld zstd</name>
  <description>Streams a simulation's large values as zstd deltas between Java peers.</description>

  <properties>
    <tests.heap>${edges.heap}</tests.heap>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.sameworld</groupId>
      <artifactId>sameworld-core</artifactId>
    </dependency>
    <dependency>
      <groupId>com.github.luben</groupId>
      <artifactId>zstd-jni</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.sameworld</groupId>
      <artifactId>sameworld-testkit</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.sameworld</groupId>
      <artifactId>sameworld-server</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <pluginManagement>
      <plugins>
        <plugin>
          <!-- Javadoc fails on a module that exports nothing. -->
          <artifactId>maven-javadoc-plugin</artifactId>
          <configuration>
            <sourceFileExcludes>
              <sourceFileExclude>**/*.java</sourceFileExclude>
            </sourceFileExcludes>
          </configuration>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>
</project>
