@echo off
rem Starts Tenon. JAVA_HOME picks the Java; JAVA_OPTS win over the flags here; TENON_CLASSPATH adds jars.
setlocal
if not defined TENON_JAR set "TENON_HOME=%~dp0.."
if not defined TENON_JAR set "TENON_JAR=%~dp0..\tenon.jar"
set "JAVA=java"
if defined JAVA_HOME set "JAVA=%JAVA_HOME%\bin\java"
if defined TENON_CLASSPATH set "TENON_JAR=%TENON_JAR%;%TENON_CLASSPATH%"
"%JAVA%" -XX:MaxRAMPercentage=50 "-Dtenon.home=%TENON_HOME%" -Dsun.misc.unsafe.memory.access=allow --enable-native-access=ALL-UNNAMED %JAVA_OPTS% -cp "%TENON_JAR%" dev.tenon.cli.Main %*
exit /b %ERRORLEVEL%
