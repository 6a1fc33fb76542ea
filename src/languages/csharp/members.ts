// The names of .NET's instance methods that a repository's extensions often share. The library's method comes first.

import { wordSet } from "../shared/words.ts";

export const STANDARD_MEMBERS = wordSet(`
  Add AddRange Append AppendFormat AppendJoin AppendLine AsReadOnly BinarySearch Cancel CancelAsync Clear Clone Close CompareTo
  Contains ContainsKey ContainsValue CopyTo CopyToAsync Deconstruct Dequeue Dispose DisposeAsync EndsWith Enqueue EnsureCapacity
  Equals ExceptWith Exists Find FindAll FindIndex FindLast FindLastIndex Flush FlushAsync ForEach GetConstructor GetConstructors
  GetCustomAttributes GetElementType GetEnumerator GetField GetFields GetGenericArguments GetGenericTypeDefinition GetGetMethod
  GetHashCode GetInterface GetInterfaces GetMember GetMembers GetMethod GetMethods GetOrAdd GetProperties GetProperty GetRange
  GetSetMethod GetType GetValue HasFlag IndexOf IndexOfAny Insert InsertRange Invoke IsAssignableFrom IsAssignableTo IsDefined
  IsInstanceOfType IsSubclassOf Kill LastIndexOf PadLeft PadRight Peek Pop Push Read ReadAsync ReadByte ReadBytes ReadExactly
  ReadLine ReadLineAsync ReadString ReadToEnd ReadToEndAsync Remove RemoveAll RemoveAt RemoveRange Replace ReplaceLineEndings Reset
  Reverse Seek SetValue Slice Sort Split StartsWith Substring ToArray ToString Trim TrimEnd TrimStart TryAdd TryDequeue TryGetValue
  TryPeek TryPop TryRemove UnionWith Wait WaitAsync WaitForExitAsync Write WriteAsync WriteByte WriteLine WriteLineAsync
`);
