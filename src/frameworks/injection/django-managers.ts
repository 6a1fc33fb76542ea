// Django's managers: `Book.objects` has the methods of the model's own manager or query set, and yields books.

import type { Framework } from "../../model/framework.ts";

export const djangoManagers: Framework = {
  id: "django-managers",
  languages: ["python"],
  mayApply: (_, text) => /\.objects\.|\.as_manager\(|\.from_queryset\(/.test(text),
  bind(file) {
    for (const call of file.calls) {
      const { name, receiver, args } = call;
      if (!receiver) continue;
      if (name === "as_manager") file.adapt(call, () => file.instance(file.expressionAt(receiver)));
      const manager = file.memberAt(receiver);
      const model = manager?.name === "objects" ? manager.object : undefined;
      if (model && /(?:^|\.)[A-Z]\w*$/.test(file.text(model)))
        file.adapt(receiver, (own) => file.all([own, file.builtin("_QuerySet", file.expressionAt(model), own)]));
      const [querySet] = name === "from_queryset" ? args : [];
      if (!querySet) continue;
      const parts = (): number[] => [receiver, querySet].map((each) => file.instance(file.expressionAt(each)));
      file.adapt(call, () => file.returning(file.all(parts())));
    }
  },
};
