// Prints the call sites that Roslyn resolves in a checkout, as JSON Lines: `CallSites ROOT ASSEMBLIES…`.
// Each project file is one compilation of the sources below it. No package is restored and no generator is run.

using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text.Json;
using System.Text.RegularExpressions;
using System.Xml.Linq;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;

var root = Path.GetFullPath(args[0]);
var framework = args[1..].SelectMany(folder => Directory.GetFiles(folder, "*.dll")).DistinctBy(Path.GetFileName)
    .Select(path => (MetadataReference)MetadataReference.CreateFromFile(path)).ToList();
var projects = Directory.GetFiles(root, "*.csproj", SearchOption.AllDirectories).Order(StringComparer.Ordinal).ToList();
var compilations = new Dictionary<string, CSharpCompilation>();
var unresolved = 0;
foreach (var compilation in projects.Select(Compile))
    foreach (var tree in compilation.SyntaxTrees.Where(tree => tree.FilePath != ""))
    {
        var model = compilation.GetSemanticModel(tree);
        foreach (var node in tree.GetRoot().DescendantNodes()) Visit(model, node);
    }
Console.Error.WriteLine($"{unresolved} calls were not resolved");

CSharpCompilation Compile(string project)
{
    if (compilations.TryGetValue(project, out var known)) return known;
    var settings = SettingsOf(project);
    IEnumerable<XElement> Named(string name) => settings.Where(element => element.Name.LocalName == name);
    var symbols = Named("DefineConstants").SelectMany(element => element.Value.Replace("$(DefineConstants)", "").Split(';'))
        .Where(SyntaxFacts.IsValidIdentifier)
        .Concat(["DEBUG", "NET", "NETCOREAPP", .. Enumerable.Range(5, 6).Select(major => $"NET{major}_0_OR_GREATER")]);
    var options = new CSharpParseOptions(LanguageVersion.Preview, preprocessorSymbols: symbols);
    string Expanded(string text) =>
        Regex.Replace(text, @"\$\((\w+)\)", found => Named(found.Groups[1].Value).FirstOrDefault()?.Value ?? "").Replace('\\', '/');
    var removed = Named("Compile").SelectMany(element => element.Attribute("Remove")?.Value.Split(';') ?? []).Select(Expanded)
        .Select(glob => new Regex($"^{Regex.Escape(glob).Replace(@"\*\*/", ".*").Replace(@"\*", ".*")}$")).ToList();
    var sources = Directory.GetFiles(Path.GetDirectoryName(project), "*.cs", SearchOption.AllDirectories)
        .Where(path => projects.Where(other => path.StartsWith(Path.GetDirectoryName(other) + "/")).MaxBy(other => Path.GetDirectoryName(other).Length) == project)
        .Where(path => !removed.Any(glob => glob.IsMatch(Path.GetRelativePath(Path.GetDirectoryName(project), path))))
        .Order(StringComparer.Ordinal)
        .Select(path => CSharpSyntaxTree.ParseText(File.ReadAllText(path), options, Path.GetRelativePath(root, path)));

    string[] standard = ["", ".Collections.Generic", ".IO", ".Linq", ".Net.Http", ".Threading", ".Threading.Tasks"];
    var usings = Named("Using").Where(element => element.Attribute("Include") != null)
        .Select(element => (element.Attribute("Alias") is { } alias ? $"{alias.Value} = " : element.Attribute("Static") != null ? "static " : "") + element.Attribute("Include").Value)
        .Concat(Named("ImplicitUsings").Any(element => element.Value is "enable" or "true") ? standard.Select(name => "System" + name) : []);
    // Without signing keys no `InternalsVisibleTo` holds as written, so every project is a friend of every other.
    var friends = projects.Select(other => $"[assembly: System.Runtime.CompilerServices.InternalsVisibleTo(\"{Path.GetFileNameWithoutExtension(other)}\")]");
    var header = string.Concat(usings.Select(name => $"global using {name};").Concat(friends));

    var used = Named("ProjectReference").Where(element => element.Attribute("ReferenceOutputAssembly")?.Value != "false")
        .Select(element => Path.GetFullPath(element.Attribute("Include").Value.Replace('\\', '/'), Path.GetDirectoryName(project)))
        .Where(projects.Contains).Select(Compile)
        .SelectMany(other => other.References.OfType<CompilationReference>().Select(reference => reference.Compilation).Append(other))
        .Distinct().Select(other => other.ToMetadataReference());
    return compilations[project] = CSharpCompilation.Create(
        Path.GetFileNameWithoutExtension(project),
        sources.Append(CSharpSyntaxTree.ParseText(header, options)),
        framework.Concat(used),
        new CSharpCompilationOptions(OutputKind.DynamicallyLinkedLibrary, allowUnsafe: true));
}

// The elements of a project and of the shared build files above it that hold under every condition.
List<XElement> SettingsOf(string project)
{
    var files = new List<string> { project };
    for (var folder = Path.GetDirectoryName(project); folder.StartsWith(root); folder = Path.GetDirectoryName(folder))
        files.Add(Path.Join(folder, "Directory.Build.props"));
    return [.. files.Where(File.Exists).SelectMany(path => XDocument.Load(path).Descendants())
        .Where(element => element.AncestorsAndSelf().All(each => each.Attribute("Condition") == null))];
}

void Visit(SemanticModel model, SyntaxNode node)
{
    switch (node)
    {
        case InvocationExpressionSyntax call when !model.GetConstantValue(call).HasValue:
            var name = call.Expression switch
            {
                MemberAccessExpressionSyntax access => access.Name,
                MemberBindingExpressionSyntax binding => binding.Name,
                var other => other,
            };
            Print(model, call, name.GetFirstToken(), call.ArgumentList, call.Expression);
            break;
        case ObjectCreationExpressionSyntax creation:
            Print(model, creation, creation.Type.GetLastToken(), creation.ArgumentList, null);
            break;
        case ImplicitObjectCreationExpressionSyntax creation:
            Print(model, creation, creation.NewKeyword, creation.ArgumentList, null);
            break;
        case ConstructorInitializerSyntax initializer:
            Print(model, initializer, initializer.ThisOrBaseKeyword, initializer.ArgumentList, null);
            break;
        case PrimaryConstructorBaseTypeSyntax initializer:
            Print(model, initializer, initializer.Type.GetLastToken(), initializer.ArgumentList, null);
            break;
        case BinaryExpressionSyntax or AssignmentExpressionSyntax or PrefixUnaryExpressionSyntax or PostfixUnaryExpressionSyntax:
            var sign = node.ChildTokens().First();
            if (model.GetSymbolInfo(node).Symbol is IMethodSymbol { MethodKind: MethodKind.UserDefinedOperator } method)
                Write(node, sign, $"operator {(node is AssignmentExpressionSyntax ? sign.Text[..^1] : sign.Text)}", method, @implicit: true);
            break;
        case ElementAccessExpressionSyntax access when model.GetSymbolInfo(access).Symbol is IPropertySymbol indexer:
            Write(access, access.ArgumentList.OpenBracketToken, "this[]", indexer, @implicit: true);
            break;
        case CommonForEachStatementSyntax loop when model.GetForEachStatementInfo(loop).GetEnumeratorMethod is { } start:
            Write(loop, loop.CloseParenToken, start.Name, Declared(start), @implicit: true);
            break;
        case UsingStatementSyntax block:
            WriteDisposal(block, block.CloseParenToken, block.AwaitKeyword, model.GetTypeInfo(block.Declaration?.Type ?? block.Expression).Type);
            break;
        case LocalDeclarationStatementSyntax { UsingKeyword.RawKind: not 0 } local:
            WriteDisposal(local, local.SemicolonToken, local.AwaitKeyword, model.GetTypeInfo(local.Declaration.Type).Type);
            break;
    }

    // `using` calls through an interface, and the target is the method that implements it for the written type.
    void WriteDisposal(SyntaxNode statement, SyntaxToken end, SyntaxToken awaits, ITypeSymbol type)
    {
        var contract = model.Compilation.GetTypeByMetadataName(awaits.RawKind == 0 ? "System.IDisposable" : "System.IAsyncDisposable");
        if (type?.FindImplementationForInterfaceMember(contract.GetMembers()[0]) is { } dispose)
            Write(statement, end, contract.GetMembers()[0].Name, dispose, @implicit: true);
    }
}

void Print(SemanticModel model, SyntaxNode call, SyntaxToken name, ArgumentListSyntax arguments, ExpressionSyntax callee)
{
    if (model.GetSymbolInfo(call).Symbol is not IMethodSymbol method)
    {
        if (model.GetTypeInfo(call).Type?.TypeKind != TypeKind.Delegate) unresolved++;
        return;
    }
    var count = arguments?.Arguments.Count ?? 0;
    var rivals = callee == null ? method.ContainingType.InstanceConstructors : model.GetMemberGroup(callee).OfType<IMethodSymbol>();
    var overloaded = rivals.Any(other => !other.IsImplicitlyDeclared && Takes(other, count) && !IsSame(other, method));
    ISymbol target = Declared(method);
    if (method.MethodKind == MethodKind.DelegateInvoke && model.GetSymbolInfo(callee).Symbol is { } holder and not IMethodSymbol)
    {
        // A variable that is called names no function. Like an overload, it counts for precision only.
        target = holder.OriginalDefinition;
        overloaded = true;
    }
    Write(call, name, callee == null ? method.ContainingType.Name : target.Name, target, overloaded);
}

static void Write(SyntaxNode call, SyntaxToken end, string name, ISymbol target, bool overloaded = false, bool @implicit = false)
{
    var isWritten = !target.IsImplicitlyDeclared && target is not (ILocalSymbol or IParameterSymbol);
    Console.WriteLine(JsonSerializer.Serialize(new
    {
        path = call.SyntaxTree.FilePath,
        from = LineOf(call.GetLocation()),
        line = LineOf(end.GetLocation()),
        name,
        targets = target.Locations.Where(place => isWritten && place.IsInSource).Select(place => new object[] { place.SourceTree.FilePath, LineOf(place) }),
        overloaded,
        @implicit,
    }));
}

static IMethodSymbol Declared(IMethodSymbol method)
{
    var declared = (method.ReducedFrom ?? method).OriginalDefinition;
    return declared.PartialImplementationPart ?? declared;
}

static bool IsSame(IMethodSymbol a, IMethodSymbol b)
{
    static IMethodSymbol First(IMethodSymbol method) => method.OverriddenMethod is { } above ? First(above) : Declared(method);
    return SymbolEqualityComparer.Default.Equals(First(a), First(b));
}

static bool Takes(IMethodSymbol method, int count) =>
    count >= method.Parameters.Count(parameter => !parameter.IsOptional && !parameter.IsParams)
    && (count <= method.Parameters.Length || method.Parameters.Any(parameter => parameter.IsParams));

static int LineOf(Location location) => location.GetLineSpan().StartLinePosition.Line + 1;
