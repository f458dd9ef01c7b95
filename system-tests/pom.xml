<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent><groupId>tagjoin</groupId><artifactId>tagjoin</artifactId><version>0.3.0</version></parent>
  <artifactId>tagjoin-system-tests</artifactId>
  <description>
    The packaged product on HDFS, YARN and Oozie, and under faults. It is a module of its own because
    the test cluster needs Hadoop's plain jars, which cannot share a class path with the shaded pair.
  </description>

  <properties>
    <may.depend.on>*</may.depend.on>
    <sweep>false</sweep><excluded.tags>slow</excluded.tags>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.apache.hadoop</groupId><artifactId>hadoop-client</artifactId><version>${hadoop.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.hadoop</groupId><artifactId>hadoop-minicluster</artifactId><version>${hadoop.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.hadoop</groupId><artifactId>hadoop-minikdc</artifactId><version>${hadoop.version}</version>
      <scope>test</scope>
    </dependency>
    <!-- The test cluster uses JUnit 4 (in Hadoop 3.3) and Mockito without declaring them. -->
    <dependency>
      <groupId>junit</groupId><artifactId>junit</artifactId><version>4.13.2</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.mockito</groupId><artifactId>mockito-core</artifactId><version>4.11.0</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>tagjoin</groupId><artifactId>tagjoin-api</artifactId><version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.dhatim</groupId><artifactId>fastexcel</artifactId><version>${fastexcel.version}</version>
      <scope>test</scope>
    </dependency>
    <!-- The last line that has javax.mail, which Oozie uses. -->
    <dependency>
      <groupId>com.icegreen</groupId><artifactId>greenmail</artifactId><version>1.6.15</version>
      <scope>test</scope>
    </dependency>
    <!-- Only so that the package is built first. -->
    <dependency>
      <groupId>tagjoin</groupId><artifactId>tagjoin-cli</artifactId><version>${project.version}</version>
      <type>pom</type>
      <scope>test</scope>
      <exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions>
    </dependency>

    <!-- Oozie's own dependencies are all excluded: they bring Hadoop 2.6, Hive 1.2 and two artifacts that do not
         resolve (javax.jms:jms:1.1, jdk.tools:1.6). What it needs to run is listed by hand below. -->
    <dependency>
      <groupId>org.apache.oozie</groupId><artifactId>oozie-client</artifactId><version>${oozie.version}</version>
      <scope>test</scope>
      <exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions>
    </dependency>
    <dependency>
      <groupId>org.apache.oozie</groupId><artifactId>oozie-core</artifactId><version>${oozie.version}</version>
      <scope>test</scope>
      <exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions>
    </dependency>
    <dependency>
      <groupId>org.apache.oozie</groupId><artifactId>oozie-sharelib-oozie</artifactId><version>${oozie.version}</version>
      <scope>test</scope>
      <exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions>
    </dependency>
    <!-- The REST API, on both sides. The exclusion drops a compile-scope JUnit 4. -->
    <dependency>
      <groupId>com.googlecode.json-simple</groupId><artifactId>json-simple</artifactId><version>1.1.1</version>
      <scope>test</scope>
      <exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions>
    </dependency>
    <!-- The job store, in the versions that Oozie was built with. -->
    <dependency>
      <groupId>org.apache.openjpa</groupId><artifactId>openjpa-persistence-jdbc</artifactId><version>2.4.2</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.derby</groupId><artifactId>derby</artifactId><version>10.14.2.0</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>commons-dbcp</groupId><artifactId>commons-dbcp</artifactId><version>1.4</version>
      <scope>test</scope>
    </dependency>
    <!-- XML parsing. -->
    <dependency>
      <groupId>org.jdom</groupId><artifactId>jdom</artifactId><version>1.1</version>
      <scope>test</scope>
    </dependency>
    <!-- Oozie names this parser. The exclusion drops xml-apis, a copy of the JDK's own packages. -->
    <dependency>
      <groupId>xerces</groupId><artifactId>xercesImpl</artifactId><version>2.12.2</version>
      <scope>test</scope>
      <exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions>
    </dependency>
    <!-- The expression language. -->
    <dependency>
      <groupId>org.mortbay.jasper</groupId><artifactId>apache-jsp</artifactId><version>8.0.33</version>
      <scope>test</scope>
    </dependency>
    <!-- Coordinators: cron frequencies and input logic. Neither library needs its dependencies for that. -->
    <dependency>
      <groupId>org.quartz-scheduler</groupId><artifactId>quartz</artifactId><version>2.3.2</version>
      <scope>test</scope>
      <exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId><artifactId>commons-jexl</artifactId><version>2.1.1</version>
      <scope>test</scope>
      <exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration><skipIfEmpty>true</skipIfEmpty></configuration>
      </plugin>
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
        <configuration>
          <!-- Keeps every socket on loopback where it can. Containers find java by JAVA_HOME. -->
          <jvm>${project.basedir}/src/test/loopback/bin/java</jvm>
          <environmentVariables><JAVA_HOME>${java.home}</JAVA_HOME></environmentVariables>
          <!-- These tests often wait, so two cores keep three of them busy. -->
          <forkCount>3</forkCount>
          <trimStackTrace>false</trimStackTrace>
          <excludes><exclude>**/engines/**</exclude></excludes>
          <excludedGroups>${excluded.tags}</excludedGroups>
          <systemPropertyVariables>
            <package>${project.basedir}/../cli/target/tagjoin-${project.version}.tar.gz</package>
            <engines>${project.basedir}/../engines</engines>
            <sweep>${sweep}</sweep>
            <!-- Without this, Iceberg's Avro refuses the history server's classes. -->
            <org.apache.avro.SERIALIZABLE_PACKAGES>org.apache.hadoop.mapreduce.jobhistory</org.apache.avro.SERIALIZABLE_PACKAGES>
          </systemPropertyVariables>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- IcebergCrashIT runs Iceberg in the cluster's own JVM, and so needs Iceberg's Avro. An older Hadoop keeps its own. -->
    <profile>
      <id>avro-of-iceberg</id>
      <activation><property><name>!hadoop.version</name></property></activation>
      <dependencies>
        <dependency>
          <groupId>org.apache.avro</groupId><artifactId>avro</artifactId><version>1.12.2</version>
          <scope>test</scope>
          <exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions>
        </dependency>
      </dependencies>
    </profile>

    <profile>
      <id>engines</id>
      <properties><engines.test>**/engines/*IT</engines.test></properties>
      <dependencies>
        <dependency>
          <groupId>org.duckdb</groupId><artifactId>duckdb_jdbc</artifactId>
          <scope>test</scope>
        </dependency>
        <!-- Only so that they are built first. -->
        <dependency>
          <groupId>tagjoin</groupId><artifactId>tagjoin-engine-hive</artifactId><version>${project.version}</version>
          <type>pom</type>
          <scope>test</scope>
          <exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions>
        </dependency>
        <dependency>
          <groupId>tagjoin</groupId><artifactId>tagjoin-engine-spark</artifactId><version>${project.version}</version>
          <type>pom</type>
          <scope>test</scope>
          <exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions>
        </dependency>
        <dependency>
          <groupId>tagjoin</groupId><artifactId>tagjoin-engine-spark-iceberg</artifactId><version>${project.version}</version>
          <type>pom</type>
          <scope>test</scope>
          <exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions>
        </dependency>
        <dependency>
          <groupId>tagjoin</groupId><artifactId>tagjoin-engine-rest-catalog</artifactId><version>${project.version}</version>
          <type>pom</type>
          <scope>test</scope>
          <exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions>
        </dependency>
        <dependency>
          <groupId>tagjoin</groupId><artifactId>tagjoin-engine-s3-connector</artifactId><version>${project.version}</version>
          <type>pom</type>
          <scope>test</scope>
          <exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions>
        </dependency>
        <dependency>
          <groupId>tagjoin</groupId><artifactId>tagjoin-engine-s3-server</artifactId><version>${project.version}</version>
          <type>pom</type>
          <scope>test</scope>
          <exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions>
        </dependency>
      </dependencies>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-failsafe-plugin</artifactId>
            <executions>
              <execution>
                <id>engines</id>
                <goals><goal>integration-test</goal><goal>verify</goal></goals>
                <configuration>
                  <test>${engines.test}</test>
                  <!-- Kerberos is on or off for a whole JVM. -->
                  <reuseForks>false</reuseForks>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>

    <!-- Also the few tests that each take a minute or more. -->
    <profile>
      <id>slow</id>
      <properties><excluded.tags/></properties>
    </profile>

    <!-- Every crash point in every way, where a normal build takes a seeded sample. -->
    <profile>
      <id>sweep</id>
      <properties><sweep>true</sweep></properties>
    </profile>
  </profiles>
</project>
