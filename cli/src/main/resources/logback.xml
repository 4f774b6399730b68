<configuration>
  <!-- Standard output is for what scripts read. -->
  <appender name="stderr" class="ch.qos.logback.core.ConsoleAppender">
    <target>System.err</target>
    <encoder>
      <charset>UTF-8</charset>
      <pattern>%d{HH:mm:ss.SSS} %-5level %msg%n</pattern>
    </encoder>
  </appender>
  <logger name="io.netty" level="WARN"/>
  <!-- The pool warns of each lost connection with a stack trace, where a room says it once. -->
  <logger name="com.zaxxer.hikari" level="ERROR"/>
  <root level="INFO">
    <appender-ref ref="stderr"/>
  </root>
</configuration>
