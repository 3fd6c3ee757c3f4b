@echo off
rem Runs the veilsearch command. JAVA_HOME chooses the Java, and JAVA_OPTS adds to its options.
setlocal
set "JAVA=java"
if defined JAVA_HOME set "JAVA=%JAVA_HOME%\bin\java"
"%JAVA%" --enable-native-access=ALL-UNNAMED %JAVA_OPTS% -cp "%~dp0..\lib\*" org.veilsearch.cli.Main %*
exit /b %ERRORLEVEL%
