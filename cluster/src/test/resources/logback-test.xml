<configuration>
  <appender name="stderr" class="ch.qos.logback.core.ConsoleAppender">
    <target>System.err</target>
    <encoder>
      <pattern>%d{HH:mm:ss.SSS} %-5level %msg%n</pattern>
    </encoder>
  </appender>
  <logger name="dev.sameworld" level="${nodes.log:-ERROR}"/>
  <logger name="com.zaxxer.hikari" level="ERROR"/>
  <logger name="org.apache.pekko" level="${nodes.log:-ERROR}"/>
  <root level="WARN">
    <appender-ref ref="stderr"/>
  </root>
</configuration>
