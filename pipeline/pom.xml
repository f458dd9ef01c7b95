<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent><groupId>tagjoin</groupId><artifactId>tagjoin</artifactId><version>0.3.0</version></parent>
  <artifactId>tagjoin-pipeline</artifactId>
  <description>The stages in order, the work folder and publishing. Builds the job jar.</description>

  <properties>
    <may.depend.on>tagjoin</may.depend.on>
    <maven.build.timestamp.format>yyyyMMdd.HHmmss</maven.build.timestamp.format>
    <built>${maven.build.timestamp}</built>
  </properties>

  <dependencies>
    <dependency>
      <groupId>tagjoin</groupId><artifactId>tagjoin-ingest</artifactId><version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>tagjoin</groupId><artifactId>tagjoin-join-job</artifactId><version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>tagjoin</groupId><artifactId>tagjoin-report</artifactId><version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.hadoop</groupId><artifactId>hadoop-client-api</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.hadoop</groupId><artifactId>hadoop-client-runtime</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId><artifactId>slf4j-reload4j</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <resource><directory>src/main/resources</directory><filtering>true</filtering></resource>
    </resources>
    <plugins>
      <!-- The job jar. A cluster has older copies of most of these libraries, so they move to our own package.
           zstd-jni and snappy-java cannot move: their native code names their classes. -->
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <executions>
          <execution>
            <goals><goal>shade</goal></goals>
            <configuration>
              <outputFile>${project.build.directory}/tagjoin-job.jar</outputFile>
              <createDependencyReducedPom>false</createDependencyReducedPom>
              <artifactSet>
                <excludes><exclude>org.slf4j</exclude><exclude>javax.annotation</exclude><exclude>com.google.errorprone</exclude></excludes>
              </artifactSet>
              <filters>
                <filter>
                  <artifact>*:*</artifact>
                  <excludes>
                    <exclude>module-info.class</exclude><exclude>META-INF/versions/**</exclude><exclude>META-INF/maven/**</exclude>
                    <exclude>META-INF/MANIFEST.MF</exclude><exclude>META-INF/services/**</exclude>
                  </excludes>
                </filter>
              </filters>
              <transformers>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ApacheNoticeResourceTransformer"/>
              </transformers>
              <relocations>
                <relocation><pattern>org.apache.commons.codec</pattern><shadedPattern>tagjoin.shaded.codec</shadedPattern></relocation>
                <relocation><pattern>org.apache.commons.compress</pattern><shadedPattern>tagjoin.shaded.compress</shadedPattern></relocation>
                <relocation><pattern>org.apache.commons.csv</pattern><shadedPattern>tagjoin.shaded.csv</shadedPattern></relocation>
                <relocation><pattern>org.apache.commons.io</pattern><shadedPattern>tagjoin.shaded.io</shadedPattern></relocation>
                <relocation><pattern>org.apache.commons.lang3</pattern><shadedPattern>tagjoin.shaded.lang3</shadedPattern></relocation>
                <relocation><pattern>org.apache.commons.pool</pattern><shadedPattern>tagjoin.shaded.pool</shadedPattern></relocation>
                <relocation><pattern>org.apache.commons.text</pattern><shadedPattern>tagjoin.shaded.text</shadedPattern></relocation>
                <relocation><pattern>com.fasterxml.jackson.core</pattern><shadedPattern>tagjoin.shaded.jackson</shadedPattern></relocation>
                <relocation><pattern>com.fasterxml.aalto</pattern><shadedPattern>tagjoin.shaded.aalto</shadedPattern></relocation>
                <relocation><pattern>org.codehaus.stax2</pattern><shadedPattern>tagjoin.shaded.stax2</shadedPattern></relocation>
                <relocation><pattern>com.google.gson</pattern><shadedPattern>tagjoin.shaded.gson</shadedPattern></relocation>
                <relocation><pattern>com.samskivert.mustache</pattern><shadedPattern>tagjoin.shaded.mustache</shadedPattern></relocation>
                <relocation><pattern>org.snakeyaml</pattern><shadedPattern>tagjoin.shaded.snakeyaml</shadedPattern></relocation>
                <relocation><pattern>org.apache.parquet</pattern><shadedPattern>tagjoin.shaded.parquet</shadedPattern></relocation>
                <relocation><pattern>shaded.parquet</pattern><shadedPattern>tagjoin.shaded.parquetlibs</shadedPattern></relocation>
                <relocation><pattern>io.airlift</pattern><shadedPattern>tagjoin.shaded.airlift</shadedPattern></relocation>
                <relocation><pattern>org.locationtech</pattern><shadedPattern>tagjoin.shaded.locationtech</shadedPattern></relocation>
              </relocations>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
