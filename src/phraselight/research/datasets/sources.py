"""Where each benchmark file is published, and its SHA-256 digest."""

# The GitHub repository and commit of each set that may be downloaded.
REPOSITORIES = {
    "semeval2020": (
        "RiTUAL-UH/SemEval2020_Task10_Emphasis_Selection",
        "83afe550782bb28a353a4c02a04fab92890d647b",
    ),
    "cad21": ("Sreyan88/CAD21-AAAI21", "6fbcb4971be2731bf9e4e7e674d3da636d48f509"),
    "bc5cdr": ("JiachengLi1995/TALLOR", "b274beaa5f0487457e00283025c43aa8fefe6210"),
    "wnut2017": ("leondz/emerging_entities_17", "e52a2d2a71ac1a051ca2d532eef28653c5c02603"),
    "mitmovie": ("pity4yeats/promptner", "728c1c9384e5df2830919c47818bb3757bb1aba9"),
}

# The files' digests, by set and by folder in its repository. None is for files that are not there.
_DIGESTS: dict[tuple[str, str | None], dict[str, str]] = {
    ("authors", None): {
        "marked.tsv": "5847dae50d8b23f8392a28705be436ce286c63f3151365af265b8a7707091467",
    },
    ("bc5cdr", "data/bc5cdr/"): {
        "dev.json": "c2c96c6dcb439583a28136ad6d12fa3f8acee5609f2e4fbe6464faadd84cc7fb",
        "test.json": "5a5f1994188efb84da3b03b728c915bf5c1b8c10db332eea1c7c8727d0a87c7a",
        "train.json": "d53237bc4cc46ab0ca8efeae8244a51659f843e1cd7f4aec595f91f306fce1e3",
    },
    ("cad21", "Dataset/dataset_original/"): {
        "train-p1.txt": "33a906fb7d41c22a92e871dc698e7cc7c6e2f4393e7c4749073b8d91de1d019e",
        "train-p2.txt": "99d748e881a0326234c0a786968693c93b424cc75db1f718022eabc337bf79e1",
    },
    ("conll2003", None): {
        "eng.testa": "426445b024120cfbd770fb4c0dafb6710f35afc08056b82837aa166a8cd6aef7",
        "eng.testb": "ae78c673d851c4308090fed5fb4412474c8b1fc91fe20728fdf62fdbfa1a5b2c",
        "eng.train": "1f829db7620be0f4a5fff90203eeef27580a75546fdbf180e36ff542b92e6a92",
    },
    ("mitmovie", "data/mit-movie/"): {
        "engtest.bio.txt": "323cf53a00dc8b218052ab1067a040d7e589fbdf6fa6048450dc611ef88f8aee",
        "engtrain.bio.txt": "f93607ad8851d73e5cded989d845b55c50ded4d92efe69bb967351beb0c5152c",
    },
    ("semeval2020", None): {
        "dev-scores-iitk.txt": "a09be9891baaf022553eee70ddd9de5f77f080c3b9e034114332b55191cddb20",
    },
    ("semeval2020", "train_dev_data/"): {
        "dev.txt": "7e0b80fce1c5d6bbd5638e57e577c15ac95f06b1bf58972f907bbe5fea4b8dde",
        "train.txt": "d2e91bcb9d1ccd3784044110ab3dff78c8734eb49cb6d1602ceca3e802fba5dc",
    },
    ("semeval2020", "test_data/"): {
        "test_data.txt": "bb6dbb7b56c6eaa7c4968e6a258083cb25b46a631fd612ab9c0008a98a20c7be",
    },
    ("tuning", None): {
        "categories.csv": "3c92641a664531299418289b2bc16b9b43c5ac09105404ecae0e59e6b659d5a6",
        "coded-laptops.csv": "495fac524684f870e026aa3c62e7212f34f2be4558739abb127659f2a1a7b9c3",
        "coded-requests.csv": "4ca2ab6e758cb9204f416d849dabb0b4fbc7575f4097634d1ca33c679463c84d",
        "coded-survey.csv": "57c044e87a5f86cdf29ca1e228dfaa48d2cc01711ee161916ae7d159c66a4a24",
        "duplicates.csv": "15782bcfc84c40892a9906a04fd575682c6e63afe4c46bd15f2b8bae1144537e",
        "news.csv": "d44bdee1fd04bfccce631713a3dfc292aad11f79556546422e67fc52cf5a3843",
        "politics.csv": "2182422d83bd7a6d3fdfd7253274e021c3ef99a908923d5bb6f5b68d296c12f7",
        "products.csv": "40e70d61d80e789133564a1dd11e911230d11925fc14bd90ddb9b15d6c8c5c5c",
        "requests-ar.csv": "4a98519e59de7fe62752457d5ecc11a3abf64e90be379086ab73509f8be66377",
        "requests-de.csv": "94b82e57b417f6fef3ddf14e5e9af8b3cae71df09b364b6b6248fa21adb6e3d0",
        "requests-ja.csv": "e972d33231f660dd83f1ffc3dd4ea12e72c1f6ff211ee5ad45c261d4ddcf0109",
        "requests-nl.csv": "311d2be5da7e96c33a9eeda2d4d286ea8ee513fb22a82d81438d57e608a04a30",
        "requests-none.csv": "0176ce765aff7c1f68e290e9a0942087da5d01f8d9bd2dff53166983504e279b",
        "requests-tr.csv": "351db22c89a1acb38227194e16ff5044f11c99e20985d4b2402c677db430b4a1",
        "requests.csv": "5bcd072f9faea910e3f1e994b9d23cabf861048d3da155b39b8570456f8c70a6",
        "science.csv": "c1274e19abd94b51e8544117a9ad295939d897333e38a05a4243b920fa4509d1",
    },
    ("wnut2017", ""): {
        "emerging.dev.conll": "e053b752b8155113ca66e7db08af5f2f5f43ab993694e4774f1ec5bad42312d8",
        "emerging.test.annotated": (
            "2aa79b764e56ec9264a1b30fdd9b70195bd00ff400b62edd8f399d5f13c178f0"
        ),
        "wnut17train.conll": "731820e13f71af324c6b55a1575ec2ce59fbaa2a0806f8f0400b98d56cd6a7a5",
    },
}

FILES = {
    f"{name}/{file}": (digest, None if folder is None else folder + file)
    for (name, folder), digests in _DIGESTS.items()
    for file, digest in digests.items()
}
"""Each file's digest, and its path in the repository if it is published there as it is."""
