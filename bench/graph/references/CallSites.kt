// A plug-in for the Kotlin compiler that prints the call sites it resolves, as JSON Lines, with paths from the working folder.
// It is a checker, so it runs even where missing dependencies make the compilation fail.

import com.intellij.psi.PsiNameIdentifierOwner
import java.io.File
import org.jetbrains.kotlin.*
import org.jetbrains.kotlin.compiler.plugin.CompilerPluginRegistrar
import org.jetbrains.kotlin.config.CompilerConfiguration
import org.jetbrains.kotlin.diagnostics.DiagnosticReporter
import org.jetbrains.kotlin.fir.*
import org.jetbrains.kotlin.fir.analysis.checkers.*
import org.jetbrains.kotlin.fir.analysis.checkers.context.CheckerContext
import org.jetbrains.kotlin.fir.analysis.checkers.declaration.*
import org.jetbrains.kotlin.fir.analysis.extensions.FirAdditionalCheckersExtension
import org.jetbrains.kotlin.fir.analysis.getChild
import org.jetbrains.kotlin.fir.declarations.*
import org.jetbrains.kotlin.fir.expressions.*
import org.jetbrains.kotlin.fir.extensions.*
import org.jetbrains.kotlin.fir.references.*
import org.jetbrains.kotlin.fir.resolve.*
import org.jetbrains.kotlin.fir.resolve.providers.*
import org.jetbrains.kotlin.fir.scopes.*
import org.jetbrains.kotlin.fir.scopes.impl.typeAliasConstructorInfo
import org.jetbrains.kotlin.fir.symbols.impl.*
import org.jetbrains.kotlin.fir.types.*
import org.jetbrains.kotlin.fir.visitors.FirVisitorVoid
import org.jetbrains.kotlin.lexer.KtTokens

class CallSites : CompilerPluginRegistrar() {
  override val pluginId = "call-sites"
  override val supportsK2 = true

  override fun ExtensionStorage.registerExtensions(configuration: CompilerConfiguration) {
    FirExtensionRegistrarAdapter.registerExtension(object : FirExtensionRegistrar() {
      override fun ExtensionRegistrarContext.configurePlugin() {
        +::Checkers
      }
    })
  }
}

class Checkers(session: FirSession) : FirAdditionalCheckersExtension(session) {
  override val declarationCheckers = object : DeclarationCheckers() {
    override val fileCheckers = setOf(object : FirFileChecker(MppCheckerKind.Common) {
      context(context: CheckerContext, reporter: DiagnosticReporter)
      override fun check(declaration: FirFile) = declaration.accept(Printer(declaration, context))
    })
  }
}

class Printer(val file: FirFile, val context: CheckerContext) : FirVisitorVoid() {
  val session = context.session
  /** The tree shares some calls between the forms that it rewrites `a += b` to. */
  val seen = HashSet<FirElement>()

  override fun visitElement(element: FirElement) {
    if (element is FirCall && element.source != null && seen.add(element)) visitOnce(element)
    element.acceptChildren(this)
  }

  fun visitOnce(call: FirCall) {
    val isWritten = call.source?.kind == KtRealSourceElementKind
    if (call is FirDelegatedConstructorCall && isWritten) visitResolved(call, call.calleeReference)
    if (call !is FirFunctionCall) return
    if (isWritten && call !is FirImplicitInvokeCall && call.origin != FirFunctionCallOrigin.Operator)
      return visitResolved(call, call.calleeReference)
    val operator = call.calleeReference.toResolvedFunctionSymbol(discardErrorReference = true) ?: return
    if (operator.resolvedStatus.isOperator) print(call, call.calleeReference, operator, overloaded = false, implicit = true)
    // A variable that is called names no function. Like an overload, it counts for precision only.
    val holder = ((call as? FirImplicitInvokeCall)?.explicitReceiver as? FirPropertyAccessExpression)?.calleeReference
    holder?.toResolvedVariableSymbol(discardErrorReference = true)?.let { print(call, holder, it, overloaded = true) }
  }

  fun visitResolved(call: FirCall, name: FirReference) {
    val chosen = name.toResolvedFunctionSymbol(discardErrorReference = true) ?: return println("""{"unresolved":true}""")
    val function = (chosen as? FirConstructorSymbol)?.typeAliasConstructorInfo?.originalConstructor?.symbol ?: chosen
    val count = call.arguments.sumOf { (it as? FirVarargArgumentsExpression)?.arguments?.size ?: 1 }
    val namesakes = namesakes(call, function).filter { takes(it, count) && receiverOf(it) == receiverOf(function) }
    print(call, name, function, overloaded = namesakes.size > 1)
  }

  /** The functions of one name in the receiver's class, or else in the function's package. */
  fun namesakes(call: FirCall, function: FirFunctionSymbol<*>): List<FirFunctionSymbol<*>> = with(context) {
    if (function is FirConstructorSymbol)
      return function.resolvedReturnType.toClassSymbol(session)?.constructors(session).orEmpty()
    val type = (call as? FirFunctionCall)?.dispatchReceiver?.resolvedType?.toClassSymbol(session)
      ?: function.containingClassLookupTag()?.toClassSymbol(session)
    type?.unsubstitutedScope()?.getFunctions(function.name)
      ?: session.symbolProvider.getTopLevelFunctionSymbols(function.callableId.packageName, function.name).filter { !it.resolvedStatus.isExpect }
  }

  fun receiverOf(function: FirFunctionSymbol<*>) = function.resolvedReceiverTypeRef?.coneType?.let { it.classId ?: "any" }

  fun takes(function: FirFunctionSymbol<*>, count: Int): Boolean {
    val parameters = function.valueParameterSymbols
    return count >= parameters.count { !it.hasDefaultValue && !it.isVararg } && (count <= parameters.size || parameters.any { it.isVararg })
  }

  fun print(call: FirCall, name: FirReference, callee: FirCallableSymbol<*>, overloaded: Boolean, implicit: Boolean = false) {
    val start = call.source!!.startOffset
    val targets = declarationsOf(callee).mapNotNull(::placeOf).distinct().joinToString(",")
    val isKotlin = callee.origin !is FirDeclarationOrigin.Java && callee.origin != FirDeclarationOrigin.Enhancement
    val called = if (callee is FirConstructorSymbol && isKotlin) "constructor" else callee.name.asString()
    println(
      """{"path":"${pathOf(file)}","from":${lineOf(file, start)},"line":${lineOf(file, name.source?.startOffset ?: start)},""" +
        """"name":"$called","targets":[$targets],"overloaded":$overloaded,"implicit":$implicit}""",
    )
  }

  /** What was written for a member that a class only inherits or delegates. */
  fun declarationsOf(callee: FirCallableSymbol<*>): List<FirCallableSymbol<*>> {
    if (callee is FirIntersectionCallableSymbol) return callee.intersections.flatMap(::declarationsOf)
    val original = callee.originalForSubstitutionOverride ?: callee.delegatedWrapperData?.wrapped?.symbol
    return if (original == null) listOf(callee) else declarationsOf(original)
  }

  /** Nothing for what the compiler supplies, such as `copy` or a default constructor. */
  fun placeOf(symbol: FirCallableSymbol<*>): String? {
    val source = symbol.source ?: return null
    val java = (source as? KtPsiSourceElement)?.psi as? PsiNameIdentifierOwner
    if (java != null && java.containingFile.name.endsWith(".java")) {
      val line = java.containingFile.text.take(java.textOffset).count { it == '\n' } + 1
      return if (java is com.intellij.psi.PsiMethod) """["${relative(java.containingFile.virtualFile.path)}",$line]""" else null
    }
    if (source.kind != KtRealSourceElementKind && source.kind != KtFakeSourceElementKind.PropertyFromParameter) return null
    if (symbol is FirValueParameterSymbol || symbol is FirLocalPropertySymbol) return null
    val home = symbol.moduleData.session.firProvider.getFirCallableContainerFile(symbol) ?: file
    val name = source.getChild(KtTokens.IDENTIFIER, depth = 1) ?: source.getChild(KtNodeTypes.VALUE_PARAMETER_LIST, depth = 1) ?: source
    return """["${pathOf(home)}",${lineOf(home, name.startOffset)}]"""
  }
}

fun pathOf(file: FirFile) = relative(file.sourceFile!!.path!!)

fun relative(path: String) = File(path).absoluteFile.relativeTo(File("").absoluteFile).path

fun lineOf(file: FirFile, offset: Int) = file.sourceFileLinesMapping!!.getLineByOffset(offset) + 1
