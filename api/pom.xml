<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent><groupId>tagjoin</groupId><artifactId>tagjoin</artifactId><version>0.3.0</version></parent>
  <artifactId>tagjoin-api</artifactId>
  <description>The Java API: runs jobs, and reads what they have published.</description>
  <properties>
    <may.depend.on>tagjoin</may.depend.on>
  </properties>
  <dependencies>
    <dependency>
      <groupId>tagjoin</groupId><artifactId>tagjoin-pipeline</artifactId><version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.hadoop</groupId><artifactId>hadoop-client-api</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.hadoop</groupId><artifactId>hadoop-client-runtime</artifactId>
    </dependency>
    <!-- Hadoop's in-process runner tells why a job failed only to its log, which tagjoin reads through reload4j. -->
    <dependency>
      <groupId>org.slf4j</groupId><artifactId>slf4j-reload4j</artifactId>
    </dependency>
  </dependencies>
  <profiles>
    <profile>
      <id>tests</id>
      <activation><property><name>!launcher</name></property></activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-failsafe-plugin</artifactId>
            <configuration>
              <systemPropertyVariables>
                <maven.home>${maven.home}</maven.home>
                <repository>${settings.localRepository}</repository>
                <version>${project.version}</version>
              </systemPropertyVariables>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
