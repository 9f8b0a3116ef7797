; Inno Setup 6.3 or later. make_package.py defines Version, Bundle and Packing.
#define Name "Covenant Companion"
#define ProgId "CovenantCompanion.Campaign"

[Setup]
AppId=covenant-companion
AppName={#Name}
AppVersion={#Version}
VersionInfoVersion={#Version}
; The usual place of {userpf}, which Wine does not know.
DefaultDirName={localappdata}\Programs\{#Name}
DisableProgramGroupPage=yes
PrivilegesRequired=lowest
ArchitecturesAllowed=x64compatible
ArchitecturesInstallIn64BitMode=x64compatible
MinVersion=10.0.17763
ChangesAssociations=yes
ChangesEnvironment=yes
UninstallDisplayIcon={app}\{#Name}.exe
Compression={#Packing}
SolidCompression=yes
WizardStyle=modern

[Tasks]
Name: "path"; Description: "Add the covenant command to my PATH"

[InstallDelete]
; An upgrade must not keep the last version's libraries.
Type: filesandordirs; Name: "{app}\_internal"

[Files]
Source: "{#Bundle}\*"; DestDir: "{app}"; Flags: ignoreversion recursesubdirs

[Icons]
Name: "{autoprograms}\{#Name}"; Filename: "{app}\{#Name}.exe"

[Registry]
Root: HKA; Subkey: "Software\Classes\.covenant"; ValueType: string; ValueData: "{#ProgId}"; Flags: uninsdeletevalue uninsdeletekeyifempty
Root: HKA; Subkey: "Software\Classes\{#ProgId}"; ValueType: string; ValueData: "Covenant campaign"; Flags: uninsdeletekey
Root: HKA; Subkey: "Software\Classes\{#ProgId}\DefaultIcon"; ValueType: string; ValueData: "{app}\{#Name}.exe,0"
Root: HKA; Subkey: "Software\Classes\{#ProgId}\shell\open\command"; ValueType: string; ValueData: """{app}\{#Name}.exe"" ""%1"""

[Run]
Filename: "{app}\{#Name}.exe"; Description: "{cm:LaunchProgram,{#Name}}"; Flags: nowait postinstall skipifsilent

[Code]
// Puts the app's folder on the user's PATH or takes it off, and leaves the other entries as they are.
procedure SetOnPath(Wanted: Boolean);
var
  Path, Entry: String;
  Place: Integer;
begin
  if not RegQueryStringValue(HKCU, 'Environment', 'Path', Path) then
    Path := '';
  Entry := ';' + ExpandConstant('{app}');
  Place := Pos(Uppercase(Entry) + ';', ';' + Uppercase(Path) + ';');
  if Wanted = (Place > 0) then
    Exit;
  if Path <> '' then
    Path := ';' + Path;
  if Wanted then
    Path := Path + Entry
  else
    Delete(Path, Place, Length(Entry));
  RegWriteExpandStringValue(HKCU, 'Environment', 'Path', Copy(Path, 2, Length(Path)));
end;

procedure CurStepChanged(CurStep: TSetupStep);
begin
  if CurStep = ssPostInstall then
    SetOnPath(WizardIsTaskSelected('path'));
end;

procedure CurUninstallStepChanged(CurUninstallStep: TUninstallStep);
begin
  if CurUninstallStep = usPostUninstall then
    SetOnPath(False);
end;
