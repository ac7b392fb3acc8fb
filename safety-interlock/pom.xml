<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.labgate</groupId>
    <artifactId>labgate</artifactId>
    <version>0.1.0</version>
    <relativePath>../pom.xml</relativePath>
  </parent>
  <artifactId>labgate-interlock</artifactId>
  <description>Vetoes, trips, breakers and leases.</description>

  <dependencies>
    <dependency>
      <groupId>dev.labgate</groupId>
      <artifactId>labgate-api</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.github.resilience4j</groupId>
      <artifactId>resilience4j-circuitbreaker</artifactId>
    </dependency>
  </dependencies>

  <profiles>
    <!-- mvn -Pmutation -Dquick -pl safety-interlock -am verify -->
    <profile>
      <id>mutation</id>
      <build>
        <plugins>
          <plugin>
            <groupId>org.pitest</groupId>
            <artifactId>pitest-maven</artifactId>
            <version>1.30.2</version>
            <configuration>
              <targetClasses>dev.labgate.interlock.*</targetClasses>
              <targetTests>dev.labgate.interlock.*</targetTests>
              <mutationThreshold>90</mutationThreshold>
              <threads>2</threads>
              <jvmArgs><jvmArg>-XX:+UseSerialGC</jvmArg><jvmArg>-XX:TieredStopAtLevel=1</jvmArg></jvmArgs>
              <outputFormats>HTML,CSV</outputFormats>
            </configuration>
            <dependencies>
              <dependency>
                <groupId>org.pitest</groupId>
                <artifactId>pitest-junit5-plugin</artifactId>
                <version>1.2.3</version>
              </dependency>
            </dependencies>
            <executions>
              <execution>
                <phase>verify</phase>
                <goals>
                  <goal>mutationCoverage</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
