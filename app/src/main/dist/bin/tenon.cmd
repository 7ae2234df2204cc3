@echo off
rem Starts Tenon. JAVA_HOME picks the Java; JAVA_OPTS win over the flags here; TENON_CLASSPATH adds jars.
rem The script "tenon" beside this one has the same flags, and gives the reason for each.
setlocal
if not defined TENON_JAR set "TENON_HOME=%~dp0.."
if not defined TENON_JAR set "TENON_JAR=%~dp0..\tenon.jar"
set "JAVA=java"
if defined JAVA_HOME set "JAVA=%JAVA_HOME%\bin\java"
if defined TENON_CLASSPATH set "TENON_JAR=%TENON_JAR%;%TENON_CLASSPATH%"
set "HZ_PHONE_HOME_ENABLED=false"
set "FLAGS=-XX:MaxRAMPercentage=50 -XX:-UsePerfData -Xshare:auto -Xlog:disable -Dsun.misc.unsafe.memory.access=allow --enable-native-access=ALL-UNNAMED"

rem The flags that the user gives Java, in any of its ways, and without their quotes.
set GIVEN=. %JAVA_OPTS% %JDK_JAVA_OPTIONS% %JAVA_TOOL_OPTIONS% %_JAVA_OPTIONS%
set GIVEN=%GIVEN:"=%

for %%V in (run check preview trace export --version --help) do if "%~1"=="%%V" goto headless
if "%~1"=="member" goto cluster
set "FLAGS=%FLAGS% -XX:Tier3InvocationThreshold=1000 -XX:Tier4InvocationThreshold=200000 -XX:Tier4CompileThreshold=200000 -XX:Tier4BackEdgeThreshold=1000000 -XX:Tier4MinInvocationThreshold=3"
goto start

:headless
rem Java refuses to start with two collectors, and a file of flags may name one.
if "%GIVEN:GC=%"=="%GIVEN%" if "%GIVEN:@=%"=="%GIVEN%" if "%GIVEN:VMOptionsFile=%"=="%GIVEN%" if "%GIVEN:-XX:Flags=%"=="%GIVEN%" set "FLAGS=%FLAGS% -XX:+UseParallelGC"
set "FLAGS=%FLAGS% -XX:Tier4InvocationThreshold=100000 -XX:Tier4CompileThreshold=100000 -XX:Tier4BackEdgeThreshold=1000000 -XX:Tier4MinInvocationThreshold=3 -XX:InlineSmallCode=1000 -XX:Tier3BackEdgeThreshold=5000 -XX:Tier3MinInvocationThreshold=2"
if "%GIVEN:-Xmx=%"=="%GIVEN%" if "%GIVEN:-Xmn=%"=="%GIVEN%" set "FLAGS=%FLAGS% -Xmn48m -XX:MaxTenuringThreshold=1 -XX:MinSurvivorRatio=10 -XX:InitialSurvivorRatio=10"
rem A shift leaves the whole command line as it is. An equals sign separates arguments here, as a space does.
:arguments
if "%~1"=="" goto start
if "%~1 %~2"=="--engine jet" goto cluster
shift /1
goto arguments

:cluster
set "FLAGS=%FLAGS% --add-opens=java.base/java.lang=ALL-UNNAMED --add-opens=java.base/sun.nio.ch=ALL-UNNAMED --add-opens=java.management/sun.management=ALL-UNNAMED --add-opens=jdk.management/com.sun.management.internal=ALL-UNNAMED --add-modules=java.se --add-exports=java.base/jdk.internal.ref=ALL-UNNAMED"

:start
"%JAVA%" %FLAGS% "-Dtenon.home=%TENON_HOME%" %JAVA_OPTS% -cp "%TENON_JAR%" dev.tenon.cli.Main %*
exit /b %ERRORLEVEL%
